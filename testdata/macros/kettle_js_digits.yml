- sql: >-
    {{ kettle_js_digits("'fF'", 16) }}
  is: "255e0"
- sql: >-
    {{ kettle_js_digits("'010'", 8) }}
  is: "8e0"
- sql: >-
    {{ kettle_js_digits("cast(null as varchar)", 8) }}
  is: "null"
