- sql: >-
    '{{ kettle_regex_quote("1.5 (a)") }}'
  is: "'1\\.5 \\(a\\)'"
