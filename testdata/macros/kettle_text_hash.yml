- sql: |-
    {{ kettle_text_hash("'Aa'") }}
  is: "2112"
- sql: |-
    {{ kettle_text_hash("'BB'") }}
  is: "2112"
- sql: |-
    {{ kettle_text_hash("''") }}
  is: "0"
- sql: |-
    {{ kettle_text_hash("'polygenelubricants'") }}
  is: "2147483648"
- sql: |-
    {{ kettle_text_hash("'é😀'") }}
  is: "1996812"
- sql: |-
    {{ kettle_text_hash("'a' || chr(10)") }}
  is: "3017"
- sql: |-
    {{ kettle_text_hash("cast(null as varchar)") }}
  is: "0"
