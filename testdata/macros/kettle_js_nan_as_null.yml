- sql: >-
    {{ kettle_js_nan_as_null("0e0 / 0e0") }}
  is: "null"
- sql: >-
    {{ kettle_js_nan_as_null("1e0 / 4e0") }}
  is: "0.25e0"
