- sql: >-
    {{ kettle_sql_join(kettle_list_filter('_x', "array['a', 'b', 'c']", "_x <> 'b'"), "'|'") }}
  is: >-
    'a|c'
