- sql: >-
    {{ kettle_list_item("array['a', 'b']", -1) }}
  is: >-
    'b'
- sql: >-
    {{ kettle_list_item("array['a', 'b']", -3) }}
  is: >-
    null
- sql: >-
    {{ kettle_list_item("array['a', 'b']", 3) }}
  is: >-
    null
