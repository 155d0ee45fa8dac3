- sql: >-
    {{ kettle_js_to_fixed("2.5e0", 0) }}
  is: "'3'"
- sql: >-
    {{ kettle_js_to_fixed("-0.125e0", 2) }}
  is: "'-0.13'"
- sql: >-
    {{ kettle_js_to_fixed("1.005e0", 2) }}
  is: "'1.00'"
- sql: >-
    {{ kettle_js_to_fixed("3e0", 2) }}
  is: "'3.00'"
