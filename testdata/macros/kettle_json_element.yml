- sql: >-
    {{ kettle_json_element("'[1, [2, 3], 4]'", '1') }}
  is: >-
    '[2, 3]'
- sql: >-
    {{ kettle_json_element("'[1, 4]'", '-1') }}
  is: >-
    '4'
- sql: >-
    {{ kettle_json_element("'[1]'", '-2') }}
  is: >-
    null
- sql: >-
    {{ kettle_json_element("'{\"a\": 1}'", '0') }}
  is: >-
    null
