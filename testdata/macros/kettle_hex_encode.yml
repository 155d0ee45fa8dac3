- sql: >-
    {{ kettle_hex_encode("'J€'", 2) }}
  is: "'4AAC'"
- sql: >-
    {{ kettle_hex_encode("'J' || chr(128512)", 4) }}
  is: "'004AD83DDE00'"
