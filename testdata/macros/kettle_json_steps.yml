- sql: |-
    {{ kettle_json_steps("array['{\"a\": 1}', '{}', '2']", ['.a'], missing_as_null=true) }}
  is: "array['1', 'null']"
- sql: |-
    {{ kettle_json_steps("array['{\"a\": 1, \"a\": 2}']", ['*']) }}
  fails: has a key twice
