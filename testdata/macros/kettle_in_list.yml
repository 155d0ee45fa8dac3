- sql: >-
    {{ kettle_in_list("'b'", "'a;b'") }}
  is: "true"
- sql: >-
    {{ kettle_in_list("'a;b'", "'a\\;b;c'") }}
  is: "true"
- sql: >-
    {{ kettle_in_list("'a;b'", "'a;b'") }}
  is: "false"
- sql: >-
    {{ kettle_in_list("''", "'a;'") }}
  is: "false"
- sql: >-
    {{ kettle_in_list("''", "'a;;b'") }}
  is: "true"
