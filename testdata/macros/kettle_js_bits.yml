- sql: >-
    {{ kettle_js_bits(6, 3, 'and') }}
  is: "2"
- sql: >-
    {{ kettle_js_bits(6, -8, 'or') }}
  is: "-2"
- sql: >-
    {{ kettle_js_bits(6, 3, 'xor') }}
  is: "5"
- sql: >-
    {{ kettle_js_bits(4294967295, -1, 'and') }}
  is: "-1"
