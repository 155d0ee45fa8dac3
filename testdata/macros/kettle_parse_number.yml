- sql: >-
    {{ kettle_parse_number("'-12.75'") }}
  is: "-12.75e0"
- sql: >-
    {{ kettle_parse_number("'-12.75'", type='bigint') }}
  is: "-12"
- sql: >-
    {{ kettle_parse_number("'9223372036854775807'", type='bigint') }}
  is: "9223372036854775807"
- sql: >-
    {{ kettle_parse_number("'1E30'", type='bigint') }}
  is: "9223372036854775807"
- sql: >-
    {{ kettle_parse_number("'1.2.34,5'", decimal=',', grouping='.') }}
  is: "1234.5e0"
- sql: >-
    {{ kettle_parse_number("'(5)'", negative_prefix='(', negative_suffix=')') }}
  is: "-5e0"
- sql: >-
    {{ kettle_parse_number("'3kg'", type='bigint', lenient=true) }}
  is: "3"
- sql: >-
    {{ kettle_parse_number("'+1.5e2'", type='decimal') }}
  is: "150"
- sql: >-
    {{ kettle_parse_number("''") }}
  is: "null"
- sql: >-
    {{ kettle_parse_number("' 1'", or_null=true) }}
  is: "null"
- sql: >-
    {{ kettle_parse_number("'1,000'") }}
  fails: "cannot read [1,000]"
