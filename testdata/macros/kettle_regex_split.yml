- sql: |-
    {{ kettle_regex_split("',a;b,,'", "'[,;]'") }}
  is: "array['', 'a', 'b', '', '']"
- sql: |-
    {{ kettle_regex_split("''", "','") }}
  is: "array['']"
