- sql: |-
    {{ kettle_regex_replace("'a' || chr(13) || 'b'", kettle_regex_dots("'.'"), "'x'") }}
  is: "'x' || chr(13) || 'x'"
- sql: |-
    {{ kettle_regex_replace("'a.b\\c'", kettle_regex_dots("'\\.|\\\\.'"), "'-'") }}
  is: "'a-b-'"
