- sql: >-
    {{ kettle_js_parse_int("' -12.9px'") }}
  is: "-12"
- sql: >-
    {{ kettle_js_parse_int("'010'") }}
  is: "8"
- sql: >-
    {{ kettle_js_parse_int("'08'") }}
  is: "null"
- sql: >-
    {{ kettle_js_parse_int("'08'", 10) }}
  is: "8"
- sql: >-
    {{ kettle_js_parse_int("'0x1f'") }}
  is: "31"
- sql: >-
    {{ kettle_js_parse_int("'ff'", 16) }}
  is: "255"
- sql: >-
    {{ kettle_js_parse_int("'0'") }}
  is: "0"
- sql: >-
    {{ kettle_js_parse_int("'px'") }}
  is: "null"
