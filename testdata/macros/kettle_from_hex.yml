- sql: >-
    {{ kettle_from_hex("'fF'") }}
  is: "255"
- sql: >-
    {{ kettle_from_hex("'g'") }}
  is: "null"
- sql: >-
    {{ kettle_from_hex("''") }}
  is: "null"
