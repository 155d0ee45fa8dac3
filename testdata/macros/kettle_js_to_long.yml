- sql: >-
    {{ kettle_js_to_long("-2.9e0") }}
  is: "-2"
- sql: >-
    {{ kettle_js_to_long("1e0 / 0e0") }}
  is: "9223372036854775807"
- sql: >-
    {{ kettle_js_to_long("cast(null as double)") }}
  is: "null"
