- sql: |-
    {{ kettle_split_enclosed("'a|*b|c*|d'", 1, '|', '*') }}
  is: "'a'"
- sql: |-
    {{ kettle_split_enclosed("'a|*b|c*|d'", 2, '|', '*') }}
  is: "'*b|c*'"
- sql: |-
    {{ kettle_split_enclosed("'a|*b|c*|d'", 3, '|', '*') }}
  is: "'d'"
- sql: |-
    {{ kettle_split_enclosed("'a|*b|c'", 2, '|', '*') }}
  is: "null"
- sql: |-
    {{ kettle_split_enclosed("'***|b*'", 1, '|', '*') }}
  is: "'***'"
