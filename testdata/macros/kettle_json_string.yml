- sql: >-
    {{ kettle_json_string("'\"a\\\"\\u00e9\\/\\ud83d\\ude00\"'") }}
  is: >-
    'a"é/😀'
- sql: >-
    {{ kettle_json_string("'12'") }}
  is: >-
    null
