- sql: >-
    {{ kettle_sql_join(kettle_json_children("'{\"a\": 1.50 , \"b\" : [ 2 ]}'"), "'|'") }}
  is: >-
    '1.50|[ 2 ]'
- sql: >-
    {{ kettle_sql_join(kettle_json_children("'[\"a\", \"a\", {\"b\": 1}]'"), "'|'") }}
  is: >-
    '"a"|"a"|{"b": 1}'
- sql: >-
    {{ kettle_sql_join(kettle_json_children("'{\"a\": 1, \"a\": 2}'"), "'|'") }}
  fails: has a key twice
