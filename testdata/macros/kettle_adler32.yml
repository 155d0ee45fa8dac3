- sql: |-
    {{ kettle_adler32("''") }}
  is: "1"
- sql: |-
    {{ kettle_adler32("'Zoë 😀'") }}
  is: "401540351"
- sql: |-
    {{ kettle_adler32("rpad('', 360, '123456789')") }}
  is: "2281196169"
- sql: |-
    {{ kettle_adler32("cast(null as varchar)") }}
  is: "null"
