- sql: >-
    {{ kettle_json_fault("'{\"a\": [1, -2.5e+3, \"x\\\"]\", {}, [], true, null], \"b\": {\"c\": \"\\ud83d\\ude00 \\\\ud83d\"} }'") }}
  is: >-
    null
- sql: >-
    {{ kettle_json_fault("'\"a\"'") }}
  is: >-
    null
- sql: >-
    {{ kettle_json_fault("'[[[[[[[[[[[[[[[[[[[[]]]]]]]]]]]]]]]]]]]]'") }}
  is: >-
    null
- sql: >-
    {{ kettle_json_fault("'[[[[[[[[[[[[[[[[[[[[[]]]]]]]]]]]]]]]]]]]]]'") }}
  is: >-
    'unreadable'
- sql: >-
    {{ kettle_json_fault("'\"\\ud83d\"'") }}
  is: >-
    'unreadable'
- sql: >-
    {{ kettle_json_fault("'{\"a\": [1, {\"b\": \"x]'") }}
  is: >-
    'cut short'
- sql: >-
    {{ kettle_json_fault("'{\"a\":'") }}
  is: >-
    'cut short'
- sql: >-
    {{ kettle_json_fault("'[1,]'") }}
  is: >-
    'loosely spelled'
- sql: >-
    {{ kettle_json_fault("'[01]'") }}
  is: >-
    'loosely spelled'
- sql: >-
    {{ kettle_json_fault("'{\"a\": NaN}'") }}
  is: >-
    'malformed'
- sql: >-
    {{ kettle_json_fault("''") }}
  is: >-
    'malformed'
- sql: >-
    {{ kettle_json_fault("'{\"a\": 1} {'") }}
  is: >-
    'malformed'
- sql: >-
    {{ kettle_json_fault("'{\"a\": [1}'") }}
  is: >-
    'malformed'
- sql: >-
    {{ kettle_json_fault("'{1: 2}'") }}
  is: >-
    'malformed'
- sql: >-
    {{ kettle_json_fault("'\"' || chr(10) || '\"'") }}
  is: >-
    'malformed'
- sql: >-
    {{ kettle_json_fault('cast(null as varchar)') }}
  is: >-
    null
