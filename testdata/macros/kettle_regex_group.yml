- sql: |-
    {{ kettle_regex_group("'a12b34'", "'[0-9]+'") }}
  is: "'12'"
- sql: |-
    {{ kettle_regex_group("'b'", "'(a)?b'", 1) }}
  is: "null"
- sql: |-
    {{ kettle_regex_group("'b'", "'(a*)b'", 1) }}
  is: "''"
- sql: |-
    {{ kettle_regex_group("'x'", "'(a*)b'", 1) }}
  is: "null"
