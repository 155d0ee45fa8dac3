- sql: >-
    {{ kettle_list_reduce("array['a', 'b']", "'c'", '_next || _state') }}
  is: >-
    'bac'
