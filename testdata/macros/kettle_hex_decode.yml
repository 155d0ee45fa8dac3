- sql: >-
    {{ kettle_hex_decode("'94ae9'", 2) }}
  is: "chr(9) || 'Jé'"
- sql: >-
    {{ kettle_hex_decode("'4A20AC'", 4) }}
  is: "'J€'"
- sql: >-
    {{ kettle_hex_decode("'4G'", 2) }}
  fails: "cannot read"
