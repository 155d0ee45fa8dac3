- sql: >-
    {{ kettle_map_pieces("'abc'", '..?', 'reverse(_piece)') }}
  is: "'bac'"
- sql: >-
    {{ kettle_map_pieces("''", '.', '_piece') }}
  is: "''"
- sql: >-
    {{ kettle_map_pieces("cast(null as varchar)", '.', '_piece') }}
  is: "null"
