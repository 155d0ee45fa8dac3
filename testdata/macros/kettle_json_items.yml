- sql: >-
    {{ kettle_sql_join(kettle_json_items("'{\"a,\":[1,{\"b\":\"]\"}],\"c\":2}'"), "'|'") }}
  is: >-
    '"a,":[1,{"b":"]"}]|"c":2'
- sql: >-
    {{ kettle_sql_join(kettle_json_items("'[[[[[[[[[[[[[[[[[[[[1,2]]]]]]]]]]]]]]]]]]],3]'"), "'|'") }}
  is: >-
    '[[[[[[[[[[[[[[[[[[[1,2]]]]]]]]]]]]]]]]]]]|3'
- sql: >-
    {{ kettle_js_count(kettle_json_items("'[ ]'")) }}
  is: >-
    0
- sql: >-
    {{ kettle_js_count(kettle_json_items("'\"[1]\"'")) }}
  is: >-
    0
