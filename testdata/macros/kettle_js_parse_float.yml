- sql: >-
    {{ kettle_js_parse_float("' 12.5kg'") }}
  is: "12.5e0"
- sql: >-
    {{ kettle_js_parse_float("'1e3x'") }}
  is: "1000e0"
- sql: >-
    {{ kettle_js_parse_float("''") }}
  is: "null"
- sql: >-
    {{ kettle_js_parse_float("'kg'") }}
  is: "null"
