# Recorded from MariaDB 10.11, in utf8mb4_bin and UTC.
dialect: mysql
collation: case-sensitive
ddl: |
  create table sale (id int primary key, shop varchar(5), boss int, amount decimal(6,2), sold date);
tables:
  sale:
    - [1, b, null, 1.50, 2020-01-01]
    - [2, a, 1, 2.25, 2020-01-03]
    - [3, b, 2, null, null]
    - [4, a, 2, 4.00, 2020-01-02]
    - [5, c, null, 4.00, 2020-01-02]
    - [6, b, 5, 7.00, 2020-03-01]
queries:
  running_values:
    sql: |-
      select id, @n := @n + 1 as n, @s := @s + amount as total, @p as previous, @p := amount as amount, @d as day_before, @d := cast(sold as char) as sold
      from sale, (select @n := 10, @s := 0, @p := 0, @d := null) init order by id desc
    rows:
      - "6 | 11 | 7 | '0' | 7 | null | '2020-03-01'"
      - "5 | 12 | 11 | '7.00' | 4 | '2020-03-01' | '2020-01-02'"
      - "4 | 13 | 15 | '4.00' | 4 | '2020-01-02' | '2020-01-02'"
      - "3 | 14 | null | '4.00' | null | '2020-01-02' | null"
      - "2 | 15 | null | null | 2.25 | null | '2020-01-03'"
      - "1 | 16 | null | '2.25' | 1.5 | '2020-01-03' | '2020-01-01'"
  place_in_group:
    sql: |-
      select id, place from (
        select id, @r := if(@g = shop, @r + 1, 1) as place, @g := shop from sale cross join (select @r := 0, @g := '') init order by shop, id desc
      ) ranked where place <= 2
    rows:
      - "4 | 1"
      - "2 | 2"
      - "6 | 1"
      - "3 | 2"
      - "5 | 1"
  assigned_in_branches:
    sql: |-
      select id, case when @g = shop then @t := @t + amount else @t := amount end as total, @g := shop as shop
      from (select @t := 0, @g := null) init, sale order by shop, id
    rows:
      - "2 | 2.25 | 'a'"
      - "4 | 6.25 | 'a'"
      - "1 | 1.5 | 'b'"
      - "3 | null | 'b'"
      - "6 | null | 'b'"
      - "5 | 4 | 'c'"
  dense_rank:
    sql: |-
      select id, @r := if(@p = amount, @r, @r + 1) as place, @p := amount as amount from sale, (select @r := 0, @p := null) init
      where amount is not null order by amount desc, id
    rows:
      - "6 | '0' | 7"
      - "4 | '1' | 4"
      - "5 | '1' | 4"
      - "2 | '2' | 2.25"
      - "1 | '3' | 1.5"
  carried_forward:
    sql: |-
      select id, @v := coalesce(boss, @v) as boss, @twice := id * 2 as twice, @twice + 1 as odd from sale, (select @v := -1) init order by id
    rows:
      - "1 | '-1' | 2 | 3"
      - "2 | '1' | 4 | 5"
      - "3 | '2' | 6 | 7"
      - "4 | '2' | 8 | 9"
      - "5 | '2' | 10 | 11"
      - "6 | '5' | 12 | 13"
  from_the_last_key:
    sql: |-
      select (@n := @n + 1) as next_id, s.id from sale s left join sale b on b.id = s.boss, (select @n := max(id) from sale) init order by s.id desc limit 3
    rows:
      - "7 | 6"
      - "8 | 5"
      - "9 | 4"
  variable_as_constant:
    sql: |-
      select id from sale, (select @least := 3) init where amount > @least
    rows:
      - "4"
      - "5"
      - "6"
  recursion_keeps_types:
    sql: |-
      with recursive t as (select id, cast(amount as decimal(8,1)) as share, 0 as depth from sale where boss is null
        union all select s.id, t.share / 3, depth + 1 from sale s join t on s.boss = t.id)
      select * from t
    rows:
      - "1 | 1.5 | 0"
      - "5 | 4 | 0"
      - "2 | 0.5 | 1"
      - "6 | 1.3 | 1"
      - "3 | 0.2 | 2"
      - "4 | 0.2 | 2"
  months:
    sql: |-
      with recursive m (d) as (select cast('2019-11-15' as date) union all select date_add(d, interval 1 month) from m where d < '2020-03-15')
      select cast(d as char) as d from m
    rows:
      - "'2019-11-15'"
      - "'2019-12-15'"
      - "'2020-01-15'"
      - "'2020-02-15'"
      - "'2020-03-15'"
  # MySQL fails, and MariaDB stops at 1,000 levels with a warning.
  past_the_servers_depth:
    sql: |-
      with recursive c (n) as (select 1 union all select n + 1 from c where n < 1500) select max(n) as n from c
    fails: true
  uuids:
    sql: |-
      select count(distinct code) as codes, max(length(code)) as size from (select replace(uuid(), '-', '') as code from sale limit 10) drawn
    rows:
      - "6 | 32"
