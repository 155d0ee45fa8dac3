- sql: >-
    {{ kettle_init_cap("'o''NEIL-smith é_b 1st'") }}
  is: "'O''Neil-Smith É_b 1st'"
