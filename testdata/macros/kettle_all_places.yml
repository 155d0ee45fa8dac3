- sql: "{{ kettle_all_places(\"cast('-12345678901234567890.0123456789' as decimal(38, 18))\", places=10, column='rate') }}"
  is: "cast('-12345678901234567890.0123456789' as decimal(38, 18))"
- sql: "{{ kettle_all_places(\"cast('0.00000000001' as decimal(38, 18))\", places=10, column='rate') }}"
  fails: rate has no scale
- sql: "{{ kettle_all_places(\"cast('-0.333333333333333333' as decimal(38, 18))\", places=10, column='rate') }}"
  fails: rate has no scale
- sql: "{{ kettle_all_places(\"cast(null as decimal(38, 18))\", places=10, column='rate') }}"
  is: "null"
