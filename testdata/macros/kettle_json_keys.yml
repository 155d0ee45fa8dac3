- sql: >-
    {{ kettle_sql_join(kettle_json_keys("'{\"b\": {\"x\": 1}, \"\\u0061\": 2}'"), "'|'") }}
  is: >-
    'b|a'
- sql: >-
    {{ kettle_sql_join(kettle_json_keys("'{\"a\": 1, \"a\": 2}'"), "'|'") }}
  fails: has a key twice
