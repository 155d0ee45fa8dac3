- sql: |-
    {{ kettle_crc32("''") }}
  is: "0"
- sql: |-
    {{ kettle_crc32("'Zoë 😀'") }}
  is: "1666731062"
- sql: |-
    {{ kettle_crc32("rpad('', 360, '123456789')") }}
  is: "2232385852"
- sql: |-
    {{ kettle_crc32("cast(null as varchar)") }}
  is: "null"
