- sql: >-
    {{ kettle_js_text("100e0") }}
  is: "'100'"
- sql: >-
    {{ kettle_js_text("0.1e0 + 0.2e0") }}
  is: "'0.30000000000000004'"
- sql: >-
    {{ kettle_js_text("-1.5e-6") }}
  is: "'-0.0000015'"
- sql: >-
    {{ kettle_js_text("1e-7") }}
  is: "'1e-7'"
- sql: >-
    {{ kettle_js_text("1e20") }}
  is: "'100000000000000000000'"
- sql: >-
    {{ kettle_js_text("1.5e21") }}
  is: "'1.5e+21'"
- sql: >-
    {{ kettle_js_text("-1e0 / 0e0") }}
  is: "'-Infinity'"
- sql: >-
    {{ kettle_js_text("cast(null as double)") }}
  is: "null"
