- sql: |-
    select {{ kettle_first("x", "n") }} from (values (cast(null as integer), 1), (5, 2), (7, 3), (null, 4), (9, null)) as t (x, n)
  is: "null"
- sql: |-
    select {{ kettle_first("x", "nullif(n, 1)") }} from (values (cast(null as integer), 1), (5, 2), (7, 3), (null, 4), (9, null)) as t (x, n)
  is: "5"
- sql: |-
    select {{ kettle_first("x", "n") }} from (values (cast(null as integer), 1), (5, 2), (7, 3), (null, 4), (9, null)) as t (x, n) where false
  is: "null"
