- sql: |-
    {{ kettle_split_part("'a,,c'", "','", 2) }}
  is: "null"
- sql: |-
    {{ kettle_split_part("'a,,c'", "','", 3) }}
  is: "'c'"
- sql: |-
    {{ kettle_split_part("'a,,c'", "','", 4) }}
  is: "null"
