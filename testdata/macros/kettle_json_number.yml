- sql: >-
    {{ kettle_json_number("'1.5e1'", style='kettle') }}
  is: >-
    '15.0'
- sql: >-
    {{ kettle_json_number("'12345678.90'", style='kettle') }}
  is: >-
    '1.23456789E7'
- sql: >-
    {{ kettle_json_number("'0.12345678901234567890'", style='kettle') }}
  is: >-
    '0.12345678901234567890'
- sql: >-
    {{ kettle_json_number("'1.50'", style='javascript') }}
  is: >-
    '1.5'
- sql: >-
    {{ kettle_json_number("'-0.0'", style='jsonb') }}
  is: >-
    '0.0'
- sql: >-
    {{ kettle_json_number("'1.50'", style='jsonb') }}
  is: >-
    '1.50'
- sql: >-
    {{ kettle_json_number("'1.50'", style='mysql') }}
  is: >-
    '1.5'
- sql: >-
    {{ kettle_json_number("'10.00'", style='mysql') }}
  is: >-
    '10.0'
- sql: >-
    {{ kettle_json_number("'1.50'", style='mariadb') }}
  is: >-
    '1.50'
- sql: >-
    {{ kettle_json_number("'1.50'", style='mysql or mariadb') }}
  fails: is not known
- sql: >-
    {{ kettle_json_number("'1e2'", style='jsonb') }}
  fails: is not known
