- sql: >-
    {{ kettle_sql_join(kettle_js_slice("array['a', 'b', 'c']", 1, 3), "'|'") }}
  is: >-
    'b|c'
- sql: >-
    {{ kettle_sql_join(kettle_js_slice("array['a', 'b']", 2, 2), "'|'") }}
  is: >-
    ''
- sql: >-
    {{ kettle_sql_join(kettle_js_slice("array['a', 'b']", 1, 0), "'|'") }}
  is: >-
    ''
