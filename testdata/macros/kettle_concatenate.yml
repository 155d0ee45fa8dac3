- sql: |-
    {{ kettle_concatenate("array['a', '', 'b', '']", "', '") }}
  is: "'a, , b, '"
- sql: |-
    {{ kettle_concatenate("array['', '', '-a', 'b']", "'-'") }}
  is: "'-a-b'"
- sql: |-
    {{ kettle_concatenate("array['', '']", "'-'") }}
  is: "''"
- sql: |-
    {{ kettle_concatenate("case when false then array['a'] end", "'-'") }}
  is: "''"
- sql: |-
    {{ kettle_concatenate("array['a', 'b']", "''") }}
  is: "'ab'"
- sql: |-
    {{ kettle_concatenate("array['', 'a']", "','", keep_leading_empty=true) }}
  is: "',a'"
- sql: |-
    {{ kettle_concatenate("case when false then array['a'] end", "','", keep_leading_empty=true) }}
  is: "null"
