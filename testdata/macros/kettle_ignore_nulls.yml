- sql: >-
    (select sum(carried) from (
    select {{ kettle_ignore_nulls('last_value', 'x') }} over (order by n) as carried
    from (values (1, 5), (2, null), (3, 7)) as t (n, x)) as t)
  is: "17"
