- sql: >-
    {{ kettle_js_json_join("'[1.50, \"a\", null, {}, true]'", "'-'") }}
  is: >-
    '1.5-a--[object Object]-true'
- sql: >-
    {{ kettle_js_json_join("'[]'", "'-'") }}
  is: >-
    ''
- sql: >-
    {{ kettle_js_json_join("'[[1]]'", "'-'") }}
  fails: nested arrays
