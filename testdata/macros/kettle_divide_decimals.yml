- sql: >-
    {{ kettle_divide_decimals('2', '3') }}
  is: "0.666666666666666667"
- sql: >-
    {{ kettle_divide_decimals('-10.5', '0.25') }}
  is: "-42"
- sql: >-
    {{ kettle_divide_decimals('2', '-3') }}
  is: "-0.666666666666666667"
- sql: >-
    {{ kettle_divide_decimals('-1234567890123.45', '7000000000.001') }}
  is: "-176.366841446181947594"
- sql: >-
    {{ kettle_divide_decimals('1.5', '0.0') }}
  fails: "Division by zero"
- sql: >-
    {{ kettle_divide_decimals('cast(null as decimal(5, 2))', '0') }}
  is: "null"
