- sql: >-
    {{ kettle_json_member("'{\"a\": 1, \"b\": {\"a\": 2}, \"\\u0061\" : 3.10 }'", "'a'") }}
  is: >-
    '3.10'
- sql: >-
    {{ kettle_json_member("'{\"a\": 1, \"a\": 2}'", "'a'", twice='first') }}
  is: >-
    '1'
- sql: >-
    {{ kettle_json_member("'{\"a\": 1, \"a\": 2}'", "'a'", twice='fail') }}
  fails: has a key twice
- sql: >-
    {{ kettle_json_member("'[\"a\"]'", "'a'") }}
  is: >-
    null
- sql: >-
    {{ kettle_json_member("'[\"a\"]'", "'a'", refuses_array=true) }}
  fails: takes an array
- sql: >-
    {{ kettle_json_member('cast(null as varchar)', "'a'") }}
  is: >-
    null
