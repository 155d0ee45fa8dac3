- sql: >-
    {{ kettle_sql_join(kettle_list_map('_x', "array['a', 'b']", 'upper(_x)'), "'|'") }}
  is: >-
    'A|B'
