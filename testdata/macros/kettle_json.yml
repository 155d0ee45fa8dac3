- sql: >-
    {{ kettle_json("' {\"a\": 1.50} '") }}
  is: >-
    '{"a": 1.50}'
- sql: >-
    {{ kettle_json('cast(null as varchar)') }}
  is: >-
    null
- sql: >-
    {{ kettle_json("'{a: 1}'") }}
  fails: A JSON text is malformed
