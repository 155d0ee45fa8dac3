- sql: >-
    {{ kettle_regex_groups("'a1'", '(a)(b)?([0-9])', 3) }}
  is: "array['a', '', '1']"
- sql: >-
    {{ kettle_regex_groups("'x'", '(a)', 1) }}
  is: "null"
