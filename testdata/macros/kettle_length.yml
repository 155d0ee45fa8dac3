- sql: >-
    {{ kettle_length("'é' || chr(128512)") }}
  is: "3"
- sql: >-
    {{ kettle_length("''") }}
  is: "0"
