- sql: >-
    {{ kettle_js_trim("chr(160) || ' a b' || chr(10)") }}
  is: "'a b'"
- sql: >-
    {{ kettle_js_trim("cast(null as varchar)") }}
  is: "null"
