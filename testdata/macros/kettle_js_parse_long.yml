- sql: >-
    {{ kettle_js_parse_long("'-007'") }}
  is: "-7"
- sql: >-
    {{ kettle_js_parse_long("'1.5'") }}
  is: "null"
- sql: >-
    {{ kettle_js_parse_long("' 1'") }}
  is: "null"
- sql: >-
    {{ kettle_js_parse_long("'9223372036854775808'") }}
  is: "null"
