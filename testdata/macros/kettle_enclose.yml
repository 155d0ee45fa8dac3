- sql: |-
    {{ kettle_enclose("'a*b'", "'*'") }}
  is: "'*a**b*'"
- sql: |-
    {{ kettle_enclose("''", "'*'") }}
  is: "''"
- sql: |-
    {{ kettle_enclose("'ab'", "'*'", "';'") }}
  is: "'ab'"
- sql: |-
    {{ kettle_enclose("'a;b'", "'*'", "';'") }}
  is: "'*a;b*'"
