- sql: >-
    {{ kettle_format_number('1234567.5', places=2, grouping=',') }}
  is: "'1,234,567.50'"
- sql: >-
    {{ kettle_format_number('0.125e0', type='double', places=2) }}
  is: "'0.12'"
- sql: >-
    {{ kettle_format_number('2.675e0', type='double', places=2) }}
  is: "'2.67'"
- sql: >-
    {{ kettle_format_number('0.165e0', type='double', places=2) }}
  is: "'0.17'"
- sql: >-
    {{ kettle_format_number('2.675', places=2) }}
  is: "'2.68'"
- sql: >-
    {{ kettle_format_number('-0.001e0', type='double', places=2) }}
  is: "'-0.00'"
- sql: >-
    {{ kettle_format_number('3e0', type='double', places=10, min_places=1) }}
  is: "'3.0'"
- sql: >-
    {{ kettle_format_number('0.1e0 + 0.2e0', type='double', places=10, min_places=1) }}
  is: "'0.3'"
- sql: >-
    {{ kettle_format_number('0.5', places=2, min_digits=0) }}
  is: "'.50'"
- sql: >-
    {{ kettle_format_number('0.4') }}
  is: "'0'"
- sql: >-
    {{ kettle_format_number('-42', min_digits=5, prefix=' ', negative_prefix='-') }}
  is: "'-00042'"
- sql: >-
    {{ kettle_format_number('-1.5', places=1, decimal=',', negative_prefix='(', negative_suffix=')') }}
  is: "'(1,5)'"
- sql: >-
    {{ kettle_format_number('1e0 / 0e0', type='double') }}
  is: "'∞'"
- sql: >-
    {{ kettle_format_number('cast(null as double)', type='double') }}
  is: "null"
- sql: >-
    {{ kettle_format_number('5e-4', type='double', places=3) }}
  is: "'0.000'"
