- sql: |-
    {{ kettle_lambda_body(" 'two\n  lines' ") }}
  is: "'two' || chr(10) || '  lines'"
