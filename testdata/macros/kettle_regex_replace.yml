- sql: |-
    {{ kettle_regex_replace("'a1b22'", "'([a-z])([0-9]+)'", "'$2$1'") }}
  is: "'1a22b'"
- sql: |-
    {{ kettle_regex_replace("'a'", "'(a)'", "'\\$\\\\$1\\0\\n'") }}
  is: "'$\\a0n'"
- sql: |-
    {{ kettle_regex_replace("'b'", "'(a)?b'", "'[$1]'") }}
  is: "'[]'"
- sql: |-
    {{ kettle_regex_replace("'b'", "'a'", "cast(null as varchar)") }}
  is: "null"
- sql: |-
    {{ kettle_regex_replace("'ab'", "'(a)'", "'it''s ' || chr(36) || '1' || chr(92) || '$'") }}
  is: "'it''s a$b'"
- sql: |-
    {{ kettle_regex_replace("'ab'", "'(a)'", "'it''s ' || chr(33) || '$1'") }}
  is: "'it''s !ab'"
