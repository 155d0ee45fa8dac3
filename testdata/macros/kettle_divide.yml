- sql: >-
    {{ kettle_divide('-7', '2') }}
  is: "-3"
- sql: >-
    {{ kettle_divide('7', '1 - 3') }}
  is: "-3"
- sql: >-
    {{ kettle_divide('7', '0') }}
  fails: "Division by zero"
- sql: >-
    {{ kettle_divide('cast(null as bigint)', '0') }}
  is: "null"
