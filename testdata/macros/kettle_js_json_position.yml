- sql: >-
    {{ kettle_js_json_position("'[\"1\", 1.0, \"\\u0061\"]'", "'1'") }}
  is: >-
    1
- sql: >-
    {{ kettle_js_json_position("'[\"1\", 1.0, \"\\u0061\"]'", "'\"a\"'") }}
  is: >-
    2
- sql: >-
    {{ kettle_js_json_position("'[]'", "'1'") }}
  is: >-
    -1
- sql: >-
    {{ kettle_js_json_position("'{\"a\": 1, \"a\": 1}'", "'1'") }}
  fails: has a key twice
