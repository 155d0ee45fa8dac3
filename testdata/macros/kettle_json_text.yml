- sql: >-
    {{ kettle_json_text("'\"a\\tb\"'", style='kettle') }}
  is: >-
    'a' || chr(9) || 'b'
- sql: >-
    {{ kettle_json_text("'null'", style='jsonb') }}
  is: >-
    null
- sql: >-
    {{ kettle_json_text("'true'", style='kettle') }}
  is: >-
    'true'
- sql: >-
    {{ kettle_json_text("'1.50'", style='kettle') }}
  is: >-
    '1.5'
- sql: >-
    {{ kettle_json_text("'[1, 2]'", style='kettle') }}
  is: >-
    '[1,2]'
- sql: >-
    {{ kettle_json_text("'[1, 2]'", style='kettle', nested='written') }}
  is: >-
    '[1, 2]'
- sql: >-
    {{ kettle_json_text("'[1]'", style='written', nested='null') }}
  is: >-
    null
- sql: >-
    {{ kettle_json_text("'null'", style='mysql', keeps_null=true) }}
  is: >-
    'null'
- sql: >-
    {{ kettle_json_text("'1e2'", style='written') }}
  is: >-
    '1e2'
- sql: >-
    {{ kettle_json_text("'1e2'", style='jsonb') }}
  fails: is not known
