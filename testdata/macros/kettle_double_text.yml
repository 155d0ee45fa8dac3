- sql: >-
    {{ kettle_double_text('12e0') }}
  is: "'12.0'"
- sql: >-
    {{ kettle_double_text('-1e7') }}
  is: "'-1.0E7'"
- sql: >-
    {{ kettle_double_text('1.25e-4') }}
  is: "'1.25E-4'"
- sql: >-
    {{ kettle_double_text('123456789.125e0') }}
  is: "'1.23456789125E8'"
- sql: >-
    {{ kettle_double_text('1e-5') }}
  is: "'1.0E-5'"
- sql: >-
    {{ kettle_double_text('1e-7') }}
  is: "'1.0E-7'"
- sql: >-
    {{ kettle_double_text('cast(null as double)') }}
  is: "null"
