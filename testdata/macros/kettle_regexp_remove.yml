- sql: >-
    {{ kettle_regexp_remove("'a1-b22'", '\\P{Nd}') }}
  is: "'122'"
