- sql: >-
    {{ kettle_quote("O'Neil") }}
  is: "'O' || chr(39) || 'Neil'"
