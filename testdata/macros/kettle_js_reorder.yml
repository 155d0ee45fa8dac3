- sql: >-
    {{ kettle_sql_join(kettle_js_reorder("array['b', 'Ａ', '😀', 'B']", method='sort'), "'|'") }}
  is: >-
    'B|b|😀|Ａ'
- sql: >-
    {{ kettle_sql_join(kettle_js_reorder("array['a', 'c', 'b']", method='reverse'), "'|'") }}
  is: >-
    'b|c|a'
