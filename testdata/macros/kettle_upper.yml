- sql: >-
    {{ kettle_upper("'Straße é'") }}
  is: "'STRASSE É'"
