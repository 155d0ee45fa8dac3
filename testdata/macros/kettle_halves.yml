- sql: >-
    {{ kettle_halves("'Bär'") }}
  is: "'Bär'"
- sql: >-
    {{ kettle_halves("''") }}
  is: "''"
- sql: >-
    length({{ kettle_halves("'a😀b'") }})
  is: "4"
- sql: >-
    substr({{ kettle_halves("'😀'") }}, 1, 1) = substr({{ kettle_halves("'😁'") }}, 1, 1)
  is: "true"
