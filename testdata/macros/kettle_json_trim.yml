- sql: >-
    {{ kettle_json_trim("chr(10) || ' [ 1 ]' || chr(9)") }}
  is: >-
    '[ 1 ]'
