- sql: >-
    '{{ kettle_regexp_quote("1.5 (a)") }}'
  is: "'1\\.5 \\(a\\)'"
