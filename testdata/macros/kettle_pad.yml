- sql: |-
    {{ kettle_pad("'7'", "'0'", 3, 'left') }}
  is: "'007'"
- sql: |-
    {{ kettle_pad("'7'", "'ab'", 4, 'left') }}
  is: "'bab7'"
- sql: |-
    {{ kettle_pad("'7'", "'ab'", 4, 'right') }}
  is: "'7aba'"
- sql: |-
    {{ kettle_pad("'1234'", "'0'", 3, 'left') }}
  is: "'1234'"
- sql: |-
    {{ kettle_pad("''", "'0'", 3, 'left') }}
  is: "''"
- sql: |-
    {{ kettle_pad("cast(null as varchar)", "'0'", 3, 'left') }}
  is: "null"
