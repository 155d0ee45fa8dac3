- sql: |-
    {{ kettle_integer_hash("7") }}
  is: "7"
- sql: |-
    {{ kettle_integer_hash("-1") }}
  is: "0"
- sql: |-
    {{ kettle_integer_hash("-2") }}
  is: "1"
- sql: |-
    {{ kettle_integer_hash("4294967298") }}
  is: "3"
- sql: |-
    {{ kettle_integer_hash("2147483648") }}
  is: "2147483648"
- sql: |-
    {{ kettle_integer_hash("cast(null as bigint)") }}
  is: "0"
