- sql: |-
    select {{ kettle_last("x", "n") }} from (values (cast(null as integer), 1), (5, 2), (7, 3), (null, 4), (9, null)) as t (x, n)
  is: "null"
- sql: |-
    select {{ kettle_last("x", "nullif(n, 4)") }} from (values (cast(null as integer), 1), (5, 2), (7, 3), (null, 4), (9, null)) as t (x, n)
  is: "7"
- sql: |-
    select {{ kettle_last("x", "n") }} from (values (cast(null as integer), 1), (5, 2), (7, 3), (null, 4), (9, null)) as t (x, n) where n is null
  is: "null"
