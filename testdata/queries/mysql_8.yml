# Recorded from MySQL 8.0.33. MariaDB gives other rows for each query.
dialect: mysql
ddl: |
  -- Server version	8.0.33
  create table n (id int primary key, i int, j smallint, m decimal(8,2), ts datetime(3));
tables:
  n:
    - [3, 2, 3, 1234.56, "2020-12-31 23:59:58.996"]
queries:
  compared_quotients:
    sql: |-
      select i/j * 3 = 2 as a, i/j < 0.6667 as b, i/j between 0.6667 and 1 as c, i/j in (0.6667, 1) as d, case i/j when 0.6667 then 1 else 0 end as e,
      round(i/j, 6) as f, truncate(i/j, 6) as g, concat(round(m, 3)) as h from n where id = 3
    rows:
      - "0 | 1 | 0 | 0 | 0 | 0.6667 | 0.6666 | '1234.56'"
  fractions_of_a_second:
    sql: |-
      select cast(ts as datetime) as a, concat(cast(ts as datetime(2))) as b from n
    rows:
      - "2020-12-31 23:59:59 | '2020-12-31 23:59:59.00'"
  subquery_is_not_merged:
    sql: |-
      select y * 3 as a from (select (select i/j from n where n.id = o.id) as y from n o) s
    rows:
      - "2.0001"
