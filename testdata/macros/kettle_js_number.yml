- sql: >-
    {{ kettle_js_number("' -1.5e2 '") }}
  is: "-150e0"
- sql: >-
    {{ kettle_js_number("' '") }}
  is: "0e0"
- sql: >-
    {{ kettle_js_number("'0x1A'") }}
  is: "26e0"
- sql: >-
    {{ kettle_js_number("'+.5'") }}
  is: "0.5e0"
- sql: >-
    {{ kettle_js_number("'12abc'") }}
  is: "null"
- sql: >-
    {{ kettle_js_number("'1d'") }}
  is: "null"
- sql: >-
    {{ kettle_js_number("'-Infinity'") }}
  is: "cast('-Infinity' as double)"
