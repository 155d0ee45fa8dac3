- sql: >-
    replace({{ kettle_sql_join(kettle_json_rows("array['1', 'null', '3']", "array['4', 'null', 'null']"), "'|'") }}, chr(31), ';')
  is: >-
    '1;4|3;null'
- sql: >-
    {{ kettle_sql_join(kettle_json_rows("array['null']"), "'|'") }}
  is: >-
    'null'
- sql: >-
    {{ kettle_sql_join(kettle_json_rows("array['null', 'null']", keeps_nulls=true), "'|'") }}
  is: >-
    'null|null'
