- sql: >-
    {{ kettle_json_spelled("'{\"bb\" : [1.50, {\"z\": \"\\u00e9/{\", \"a\": null}], \"c\": {}, \"aa\": {\"y\": true, \"x\": [ ]} }'", style='kettle') }}
  is: >-
    '{"bb":[1.5,{"z":"é\/{","a":null}],"c":{},"aa":{"y":true,"x":[]}}'
- sql: >-
    {{ kettle_json_spelled("'{\"bb\" : [1.50, {\"z\": \"\\u00e9/{\", \"a\": null}], \"c\": {}, \"aa\": {\"y\": true, \"x\": [ ]} }'", style='jsonb') }}
  is: >-
    '{"c": {}, "aa": {"x": [], "y": true}, "bb": [1.50, {"a": null, "z": "é/{"}]}'
- sql: >-
    {{ kettle_json_spelled("'[{\"a\": 1, \"a\": 2}]'", style='kettle') }}
  fails: has a key twice
- sql: >-
    {{ kettle_json_spelled("'[1.50, {\"z\": \"\\u00e9/{\", \"a\": null}]'", style='kettle') }}
  is: >-
    '[1.5,{"z":"é\/{","a":null}]'
- sql: >-
    {{ kettle_json_spelled("'[1.50,{\"z\":\"\\u00e9/{\",\"a\":null}]'", style='mysql') }}
  is: >-
    '[1.5, {"a": null, "z": "é/{"}]'
- sql: >-
    {{ kettle_json_spelled("'[1.50,{\"z\":\"\\u00e9\",\"a\":null}]'", style='mariadb') }}
  is: >-
    '[1.50, {"z": "\u00e9", "a": null}]'
- sql: >-
    {{ kettle_json_spelled("'{\"a\": 1e2, \"b\": \"\\/\"}'", style='javascript') }}
  is: >-
    '{"a":100,"b":"/"}'
- sql: >-
    {{ kettle_json_spelled("'{\"a\":[1,2]}'", style='mysql or mariadb') }}
  is: >-
    '{"a": [1, 2]}'
- sql: >-
    {{ kettle_json_spelled("'{\"b\":1,\"a\":2}'", style='mysql or mariadb') }}
  fails: spell this JSON differently
- sql: >-
    {{ kettle_json_spelled('cast(null as varchar)', style='jsonb') }}
  is: >-
    null
