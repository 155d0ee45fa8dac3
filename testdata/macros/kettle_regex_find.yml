- sql: |-
    {{ kettle_regex_find("'ab12'", "'[0-9]+'") }}
  is: "true"
- sql: |-
    {{ kettle_regex_find("'12' || chr(10)", "'^[0-9]+\\z'") }}
  is: "false"
- sql: |-
    {{ kettle_regex_find("cast(null as varchar)", "'a'") }}
  is: "null"
