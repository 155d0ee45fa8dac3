# Recorded from MariaDB 10.11, in utf8mb4_bin and UTC.
dialect: mysql
collation: case-sensitive
ddl: |
  create table n (id int primary key, i int, j smallint, m decimal(8,2), f double, b bigint);
  create table s (id int primary key, t varchar(30), k char(4), num text);
  create table d (id int primary key, dt date, ts datetime);
  create table c (id int primary key, name varchar(10) not null, region varchar(10));
  create table o (id int primary key, c_id int, amount decimal(8,2), state varchar(10));
  create table z (id int primary key, a int(5) zerofill, b tinyint zerofill, c bigint zerofill, m decimal(6,2) zerofill);
tables:
  z:
    - [1, 42, 7, 1, 3.50]
    - [2, 1234567, null, 0, 1234.56]
  n:
    - [1, 7, 2, 10.00, 2.5, 9000000000]
    - [2, -7, 2, -0.05, -2.5, -5]
    - [3, 2, 3, 1234.56, 0.125, 1]
    - [4, 0, -3, 0.50, 1.005, 0]
    - [5, null, null, null, null, null]
  s:
    - [1, "Hello, World", ab, "12"]
    - [2, "  pad  ", "a b", " 7 "]
    - [3, "", "", "-3"]
    - [4, "50% o'neil_x\\y", AB, "0"]
    - [5, null, null, null]
  d:
    - [1, 2024-01-31, "2024-02-29 13:04:05"]
    - [2, 2021-01-03, "2020-12-31 00:00:59"]
    - [3, 2018-12-31, "2023-01-01 23:59:00"]
    - [4, 2000-02-29, "2026-03-22 12:30:00"]
    - [5, null, null]
  c:
    - [1, Ann, north]
    - [2, Bob, south]
    - [3, Cy, north]
    - [4, Di, null]
  o:
    - [10, 1, 5.00, paid]
    - [11, 1, 7.50, open]
    - [12, 2, 7.50, paid]
    - [13, null, 1.25, null]
    - [14, 9, null, paid]
queries:
  left_join_then_filter:
    sql: |-
      select c.id, o.id as oid, coalesce(o.id, -1) as found from c left join o on o.c_id = c.id and o.amount > 5 where c.region is not null
    rows:
      - "1 | 11 | 11"
      - "2 | 12 | 12"
      - "3 | null | -1"
  nested_join:
    sql: |-
      select c.name, o.id, n.i from c left join (o join n on n.id = o.c_id) on o.c_id = c.id
    rows:
      - "'Ann' | 10 | 7"
      - "'Ann' | 11 | 7"
      - "'Bob' | 12 | -7"
      - "'Cy' | null | null"
      - "'Di' | null | null"
  natural_join:
    sql: |-
      select * from (select id, name from c) a natural join (select c_id as id, amount from o) b
    rows:
      - "1 | 'Ann' | 5"
      - "1 | 'Ann' | 7.5"
      - "2 | 'Bob' | 7.5"
  cte_read_twice:
    sql: |-
      with t as (select c_id, sum(amount) as total from o group by c_id) select a.c_id, b.c_id as other from t a join t b on a.total > b.total
    rows:
      - "1 | null"
      - "2 | null"
      - "1 | 2"
  derived_limit:
    sql: |-
      select x.id from (select id from o order by amount, id limit 3) x where x.id > 10
    rows:
      - "14"
      - "13"
  intersect_except:
    sql: |-
      select id from c except select c_id from o union all (select id from n intersect select c_id from o)
    rows:
      - "2"
      - "1"
      - "3"
      - "4"
  not_in_with_null:
    sql: |-
      select id, id not in (select c_id from o) as absent, id in (1, null) as listed from c
    rows:
      - "1 | 0 | 1"
      - "2 | 0 | null"
      - "3 | null | null"
      - "4 | null | null"
  correlated:
    sql: |-
      select id, (select count(*) from o where o.c_id = c.id and o.amount > c.id) as n,
        (select o.id from o where o.c_id = c.id order by amount desc limit 1) as dearest
      from c where exists (select 1 from o where o.c_id <= c.id)
    rows:
      - "1 | 2 | 11"
      - "2 | 1 | 12"
      - "3 | 0 | null"
      - "4 | 0 | null"
  empty_aggregates:
    sql: |-
      select count(*) as n, sum(amount) as total, avg(id) as mean, min(state) as least_state from o where id < 0
    rows:
      - "0 | null | null | null"
  group_by_key:
    sql: |-
      select c.id, c.name, count(o.id) as n from c left join o on o.c_id = c.id group by c.id order by count(*) desc, c.id limit 2
    rows:
      - "1 | 'Ann' | 2"
      - "2 | 'Bob' | 1"
  group_by_expression:
    sql: |-
      select id % 2 as odd, (id % 2) + 1 as next, max(amount) - min(amount) as spread from o group by id % 2 having count(*) > 1
    rows:
      - "0 | 1 | 2.5"
      - "1 | 2 | 6.25"
  window_over_groups:
    sql: |-
      select state, sum(amount) as total, sum(sum(amount)) over () as overall, rank() over (order by sum(amount) desc) as place from o group by state
    rows:
      - "null | 1.25 | 21.25 | 3"
      - "'open' | 7.5 | 21.25 | 2"
      - "'paid' | 12.5 | 21.25 | 1"
  window_frames:
    sql: |-
      select id, avg(amount) over (order by id rows between 1 preceding and 1 following) as moving, ntile(2) over (order by id) as half,
        first_value(id) over (order by amount, id) as cheapest, nth_value(id, 2) over (order by id) as second_id,
        cume_dist() over (order by amount) as share, count(amount) over (partition by state) as priced
      from o
    rows:
      - "10 | 6.25 | 1 | 14 | null | 0.6 | 2"
      - "11 | 6.666667 | 1 | 14 | 11 | 1 | 1"
      - "12 | 5.416667 | 1 | 14 | 11 | 1 | 2"
      - "13 | 4.375 | 2 | 14 | 11 | 0.4 | 1"
      - "14 | 1.25 | 2 | 14 | 11 | 0.2 | 2"
  subquery_in_having:
    sql: |-
      select c_id from o group by c_id having sum(amount) > (select avg(amount) from o)
    rows:
      - "1"
      - "2"
  row_comparison:
    sql: |-
      select id from o where (c_id, state) in ((1, 'paid'), (2, 'paid')) or (id, c_id) = (14, 9)
    rows:
      - "10"
      - "12"
      - "14"
  null_first_in_union:
    sql: |-
      select null as v, 1 as k union all select amount, id from o order by k desc limit 4 offset 2
    rows:
      - "7.5 | 12"
      - "7.5 | 11"
      - "5 | 10"
      - "null | 1"
  ungrouped_columns:
    sql: |-
      select c_id, state, amount, count(*) from o group by c_id
    rows:
      - "null | null | 1.25 | 1"
      - "1 | 'paid' | 5 | 2"
      - "2 | 'paid' | 7.5 | 1"
      - "9 | 'paid' | null | 1"
  limit_with_comma:
    sql: |-
      select id from o order by amount desc, id limit 1, 2
    rows:
      - "12"
      - "10"
  division:
    sql: |-
      select i / j, i / j * 100, i / j * j, floor(i / j * j), m / j / 7, m / 0.7, round(i / j, 6), j / i, f / i, i div j, f div 1, j % i, f % 2, i / 3 + m, concat(i / j), i / j = 0.6667, cast(i / j as decimal(12,8)), ifnull(i / j, 0) * 1000 from n
    rows:
      - "3.5 | 350 | 7 | 7 | 0.7142857143 | 14.285714 | 3.5 | 0.2857 | 0.35714285714285715 | 3 | 2 | 2 | 0.5 | 12.3333 | '3.5000' | 0 | 3.5 | 3500"
      - "-3.5 | -350 | -7 | -7 | -0.0035714286 | -0.071429 | -3.5 | -0.2857 | 0.35714285714285715 | -3 | -2 | 2 | -0.5 | -2.3833 | '-3.5000' | 0 | -3.5 | -3500"
      - "0.6667 | 66.6667 | 2 | 1 | 58.7885714286 | 1763.657143 | 0.666667 | 1.5 | 0.0625 | 0 | 0 | 1 | 0.125 | 1235.2267 | '0.6667' | 1 | 0.66666667 | 666.6667"
      - "0 | 0 | 0 | 0 | -0.0238095237 | 0.714286 | 0 | null | null | 0 | 1 | null | 1.005 | 0.5 | '0.0000' | 0 | 0 | 0"
      - "null | null | null | null | null | null | null | null | null | null | null | null | null | null | null | null | null | 0"
  sums:
    sql: |-
      select sum(i) / 4, avg(i), avg(j) * 1000, avg(m), avg(f), sum(i / j), avg(i / j), round(avg(j), 6), count(*) / 3, sum(m) / sum(j), std(f) from n
    rows:
      - "0.5 | 0.5 | 1000 | 311.2525 | 0.2825 | 0.6667 | 0.16666667 | 1 | 1.6667 | 311.2525 | 1.8170322644356098"
  math:
    sql: |-
      select abs(m), sign(m), round(m, 1), round(m, -1), round(f, 2), round(i, -1), truncate(m, 1), truncate(f, 1), truncate(b, -2), ceil(f), floor(m), pow(j, 2), sqrt(i), ln(i), -m, format(m, 1), format(b, 0), format(f, 2) from n
    rows:
      - "10 | 1 | 10 | 10 | 2.5 | 10 | 10 | 2.5 | 9000000000 | 3 | 10 | 4 | 2.6457513110645907 | 1.9459101490553132 | -10 | '10.0' | '9,000,000,000' | '2.50'"
      - "0.05 | -1 | -0.1 | 0 | -2.5 | -10 | 0 | -2.5 | 0 | -2 | -1 | 4 | null | null | 0.05 | '-0.1' | '-5' | '-2.50'"
      - "1234.56 | 1 | 1234.6 | 1230 | 0.12 | 0 | 1234.5 | 0.1 | 0 | 1 | 1234 | 9 | 1.4142135623730951 | 0.6931471805599453 | -1234.56 | '1,234.6' | '1' | '0.12'"
      - "0.5 | 1 | 0.5 | 0 | 1 | 0 | 0.5 | 1 | 0 | 2 | 0 | 9 | 0 | null | -0.5 | '0.5' | '0' | '1.00'"
      - "null | null | null | null | null | null | null | null | null | null | null | null | null | null | null | null | null | null"
  conversions:
    sql: |-
      select num + 1, num * 2, t + 0, num = 12, num in (12, '7'), cast(num as signed), cast(num as decimal(5,1)), concat(num + 0.5), if(num, 'y', 'n'), not num, ifnull(id, 'x'), coalesce(num, 0), greatest(id, 2.5), nullif(id, 2) from s
    rows:
      - "13 | 24 | 0 | 1 | 1 | 12 | 12 | '12.5' | 'y' | 0 | '1' | '12' | 2.5 | 1"
      - "8 | 14 | 0 | 0 | 0 | 7 | 7 | '7.5' | 'y' | 0 | '2' | ' 7 ' | 2.5 | null"
      - "-2 | -6 | 0 | 0 | 0 | -3 | -3 | '-2.5' | 'y' | 0 | '3' | '-3' | 3 | 3"
      - "1 | 0 | 50 | 0 | 0 | 0 | 0 | '0.5' | 'n' | 1 | '4' | '0' | 4 | 4"
      - "null | null | null | null | null | null | null | null | 'n' | null | '5' | '0' | 5 | 5"
  number_text:
    sql: |-
      select concat(m), concat(f), concat(m * 2), concat(ifnull(m, 0)), concat(round(m, 3)), cast(f as signed), cast(m as signed), concat(i > 0), lpad(j, 4, '0'), i > 0 xor j > 2, elt(id, 'a', 2), field(id, 3, 1), isnull(i), (i > 0) + (j > 0) from n
    rows:
      - "'10.00' | '2.5' | '20.00' | '10.00' | '10.000' | 2 | 10 | '1' | '0002' | 1 | 'a' | 2 | 0 | 2"
      - "'-0.05' | '-2.5' | '-0.10' | '-0.05' | '-0.050' | -2 | 0 | '0' | '0002' | 0 | '2' | 0 | 0 | 1"
      - "'1234.56' | '0.125' | '2469.12' | '1234.56' | '1234.560' | 0 | 1235 | '1' | '0003' | 0 | null | 1 | 0 | 2"
      - "'0.50' | '1.005' | '1.00' | '0.50' | '0.500' | 1 | 1 | '0' | '00-3' | 0 | null | 0 | 0 | 0"
      - "null | null | null | '0.00' | null | null | null | null | null | null | null | 0 | 1 | null"
  text:
    sql: |-
      select k, concat(k, '|'), length(k), reverse(t), repeat(k, 2), space(id), rpad(t, 8, '*-'), lpad(t, id - 2, ' '), ltrim(t), trim(leading 'He' from t), trim(trailing 'd' from t), replace(t, k, '#'), md5(t), ucase(t), strcmp(t, k), 'a' 'b', 'a\tb\%' from s
    rows:
      - "'ab' | 'ab|' | 2 | 'dlroW ,olleH' | 'abab' | ' ' | 'Hello, W' | null | 'Hello, World' | 'llo, World' | 'Hello, Worl' | 'Hello, World' | '82bb413746aee42f89dea2b59614f9ef' | 'HELLO, WORLD' | -1 | 'ab' | 'a\tb\\%'"
      - "'a b' | 'a b|' | 3 | '  dap  ' | 'a ba b' | '  ' | '  pad  *' | '' | 'pad  ' | '  pad  ' | '  pad  ' | '  pad  ' | 'ff65a08b378189d94bfd3f019d2821eb' | '  PAD  ' | -1 | 'ab' | 'a\tb\\%'"
      - "'' | '|' | 0 | '' | '' | '   ' | '*-*-*-*-' | ' ' | '' | '' | '' | '' | 'd41d8cd98f00b204e9800998ecf8427e' | '' | 0 | 'ab' | 'a\tb\\%'"
      - "'AB' | 'AB|' | 2 | 'y\\x_lien'o %05' | 'ABAB' | '    ' | '50% o'ne' | '50' | '50% o'neil_x\\y' | '50% o'neil_x\\y' | '50% o'neil_x\\y' | '50% o'neil_x\\y' | '3892d31a5ac6c63483557748808cbfe8' | '50% O'NEIL_X\\Y' | -1 | 'ab' | 'a\tb\\%'"
      - "null | null | null | null | null | '     ' | null | null | null | null | null | null | null | null | null | 'ab' | 'a\tb\\%'"
  parts_of_text:
    sql: |-
      select substr(t, id - 3, 3), substring(t from -20), substr(t, 2, id - 2), left(t, id - 2), right(t, id - 2), locate('l', t, id + 3), position('' in t), substring_index(t, ' ', id - 3), find_in_set(' World', t), find_in_set('x', t) from s
    rows:
      - "'ld' | '' | '' | '' | '' | 4 | 1 | 'Hello, World' | 2 | 0"
      - "' ' | '' | '' | '' | '' | 0 | 1 | '' | 0 | 0"
      - "'' | '' | '' | '' | '' | 0 | 1 | '' | 0 | 0"
      - "'50%' | '' | '0%' | '50' | '\\y' | 10 | 1 | '50%' | 0 | 0"
      - "null | null | null | null | null | null | null | null | null | null"
  patterns:
    sql: |-
      select t like '%\%%', t like '%\_x\\\\y', t not like '%!%%' escape '!', t regexp '^[[:alpha:]]+,', t rlike 'world$', t not regexp '[0-9]', regexp_replace(t, '[aeiou]', '-'), regexp_substr(t, '[a-z]+'), id like '1%' from s
    rows:
      - "0 | 0 | 1 | 1 | 0 | 1 | 'H-ll-, W-rld' | 'ello' | 1"
      - "0 | 0 | 1 | 0 | 0 | 1 | '  p-d  ' | 'pad' | 0"
      - "0 | 0 | 1 | 0 | 0 | 1 | '' | '' | 0"
      - "1 | 1 | 0 | 0 | 0 | 0 | '50% -'n--l_x\\y' | 'o' | 0"
      - "null | null | null | null | null | null | null | null | 0"
  weeks:
    sql: |-
      select week(dt, 0), week(dt, 1), week(dt, 2), week(dt, 3), week(dt, 4), week(dt, 5), week(dt, 6), week(dt, 7), week(ts, 1), week(ts, 2), week(ts, 6), yearweek(dt), yearweek(ts, 1), date_format(ts, '%U %u %X-%V'), extract(week from ts) from d
    rows:
      - "4 | 5 | 4 | 5 | 5 | 5 | 5 | 5 | 9 | 8 | 9 | 202404 | 202409 | '08 09 2024-08' | 8"
      - "1 | 0 | 1 | 53 | 1 | 0 | 1 | 52 | 53 | 52 | 53 | 202101 | 202053 | '52 53 2020-52' | 52"
      - "52 | 53 | 52 | 1 | 53 | 53 | 1 | 53 | 0 | 1 | 1 | 201852 | 202252 | '01 00 2023-01' | 1"
      - "9 | 9 | 9 | 9 | 9 | 9 | 9 | 9 | 12 | 12 | 12 | 200009 | 202612 | '12 12 2026-12' | 12"
      - "null | null | null | null | null | null | null | null | null | null | null | null | null | null | null"
  date_arithmetic:
    sql: |-
      select subdate(dt, id), adddate(ts, interval 2 week), dt + interval id quarter, ts - interval 1.5 second, timestampadd(month, 1, dt), timestampdiff(week, dt, ts), timestampdiff(quarter, dt, ts), timestampdiff(second, ts, dt), datediff(dt, '2020-01-01'), to_days(ts), from_days(730000 + id), makedate(2020, id * 100), date_add('2024-01-31', interval id month), last_day('2024-02-03'), unix_timestamp(ts), from_unixtime(id * 86399), from_unixtime(id, '%Y %T'), time_to_sec(ts), minute(ts), ts + 0 from d
    rows:
      - "2024-01-30 | 2024-03-14 13:04:05 | 2024-04-30 | 2024-02-29 13:04:03.500000 | 2024-02-29 | 4 | 0 | -2552645 | 1491 | 739310 | 1998-09-04 | 2020-04-09 | '2024-02-29' | 2024-02-29 | 1709211845 | 1970-01-01 23:59:59 | '1970 00:00:01' | 47045 | 4 | 20240229130405"
      - "2021-01-01 | 2021-01-14 00:00:59 | 2021-07-03 | 2020-12-31 00:00:57.500000 | 2021-02-03 | 0 | 0 | 259141 | 368 | 738155 | 1998-09-05 | 2020-07-18 | '2024-03-31' | 2024-02-29 | 1609372859 | 1970-01-02 23:59:58 | '1970 00:00:02' | 59 | 0 | 20201231000059"
      - "2018-12-28 | 2023-01-15 23:59:00 | 2019-09-30 | 2023-01-01 23:58:58.500000 | 2019-01-31 | 208 | 16 | -126403140 | -366 | 738886 | 1998-09-06 | 2020-10-26 | '2024-04-30' | 2024-02-29 | 1672617540 | 1970-01-03 23:59:57 | '1970 00:00:03' | 86340 | 59 | 20230101235900"
      - "2000-02-25 | 2026-04-05 12:30:00 | 2001-02-28 | 2026-03-22 12:29:58.500000 | 2000-03-29 | 1359 | 104 | -822400200 | -7246 | 740062 | 1998-09-07 | 2021-02-03 | '2024-05-31' | 2024-02-29 | 1774182600 | 1970-01-04 23:59:56 | '1970 00:00:04' | 45000 | 30 | 20260322123000"
      - "null | null | null | null | null | null | null | null | null | null | 1998-09-08 | 2021-05-14 | '2024-06-30' | 2024-02-29 | null | 1970-01-05 23:59:55 | '1970 00:00:05' | null | null | null"
  date_text:
    sql: |-
      select concat(ts), concat(dt), coalesce(ts, '1970-01-01 00:00:00'), ifnull(dt, ts), date_format(dt, '%D %r %f 100%% of %q'), date_format(ts, '%Y%m%d') + 1, cast(ts as date), cast(dt as datetime), dt = 20240131, dt > '2021-1-3 00:00:01', ts >= concat(dt), greatest(dt, ts), left(ts, 7), year(concat(dt)), concat(time(ts)) from d
    rows:
      - "'2024-02-29 13:04:05' | '2024-01-31' | '2024-02-29 13:04:05' | 2024-01-31 | '31st 12:00:00 AM 000000 100% of q' | 20240230 | 2024-02-29 | 2024-01-31 | 1 | 1 | 1 | 2024-02-29 13:04:05 | '2024-02' | 2024 | '13:04:05'"
      - "'2020-12-31 00:00:59' | '2021-01-03' | '2020-12-31 00:00:59' | 2021-01-03 | '3rd 12:00:00 AM 000000 100% of q' | 20201232 | 2020-12-31 | 2021-01-03 | 0 | 0 | 0 | 2021-01-03 | '2020-12' | 2021 | '00:00:59'"
      - "'2023-01-01 23:59:00' | '2018-12-31' | '2023-01-01 23:59:00' | 2018-12-31 | '31st 12:00:00 AM 000000 100% of q' | 20230102 | 2023-01-01 | 2018-12-31 | 0 | 0 | 1 | 2023-01-01 23:59:00 | '2023-01' | 2018 | '23:59:00'"
      - "'2026-03-22 12:30:00' | '2000-02-29' | '2026-03-22 12:30:00' | 2000-02-29 | '29th 12:00:00 AM 000000 100% of q' | 20260323 | 2026-03-22 | 2000-02-29 | 0 | 0 | 1 | 2026-03-22 12:30:00 | '2026-03' | 2000 | '12:30:00'"
      - "null | null | '1970-01-01 00:00:00' | null | null | null | null | null | null | null | null | null | null | null | null"
  lists:
    sql: |-
      select group_concat(distinct state), group_concat(distinct amount order by amount desc), group_concat(id order by 1 desc separator ''), count(distinct c_id, state, amount) from o
    rows:
      - "'open,paid' | '7.50,5.00,1.25' | '1413121110' | 3"
  rollup:
    sql: |-
      select ifnull(state, 'all') as s, c_id, count(*) as n, avg(amount) as mean from o group by state, c_id with rollup
    rows:
      - "'all' | null | 1 | 1.25"
      - "'all' | null | 1 | 1.25"
      - "'open' | 1 | 1 | 7.5"
      - "'open' | null | 1 | 7.5"
      - "'paid' | 1 | 1 | 5"
      - "'paid' | 2 | 1 | 7.5"
      - "'paid' | 9 | 1 | null"
      - "'paid' | null | 3 | 6.25"
      - "'all' | null | 5 | 5.3125"
  composed_functions:
    sql: |-
      select distinctrow id, insert(t, i, j, 'xy') as a, i & 6 as b, period_diff(202401 + id, 9912) as c, round(asin(m), 6) as d from s join n using (id)
    rows:
      - "1 | 'Hello,xyorld' | 6 | 290 | null"
      - "2 | '  pad  ' | 0 | 291 | -0.050021"
      - "3 | '' | 2 | 292 | null"
      - "4 | '50% o'neil_x\\y' | 0 | 293 | 0.523599"
      - "5 | null | null | 294 | null"
  reading_dates:
    sql: |-
      select str_to_date(date_format(dt, '%e/%c/%Y'), '%d/%m/%Y'), str_to_date('1.2.69 x', '%d.%m.%y'), str_to_date('May 1, 2013', '%M %d,%Y'), str_to_date('2024-01-05', '%Y-%m-%d %H:%i:%s'), str_to_date('20240105 1:02:03 PM', '%Y%m%d %r'), str_to_date('2024/01/05', '%Y-%m-%d'), str_to_date(concat('2023-', id + 9, '-01'), '%Y-%m-%d'), cast(concat('24/1/', id) as date), date(concat('2024010', id)), cast(concat(ts, '.5') as datetime), date(20240100 + id) from d
    rows:
      - "2024-01-31 | 2069-02-01 | 2013-05-01 | 2024-01-05 | 2024-01-05 13:02:03 | null | 2023-10-01 | 2024-01-01 | 2024-01-01 | 2024-02-29 13:04:05 | 2024-01-01"
      - "2021-01-03 | 2069-02-01 | 2013-05-01 | 2024-01-05 | 2024-01-05 13:02:03 | null | 2023-11-01 | 2024-01-02 | 2024-01-02 | 2020-12-31 00:00:59 | 2024-01-02"
      - "2018-12-31 | 2069-02-01 | 2013-05-01 | 2024-01-05 | 2024-01-05 13:02:03 | null | 2023-12-01 | 2024-01-03 | 2024-01-03 | 2023-01-01 23:59:00 | 2024-01-03"
      - "2000-02-29 | 2069-02-01 | 2013-05-01 | 2024-01-05 | 2024-01-05 13:02:03 | null | null | 2024-01-04 | 2024-01-04 | 2026-03-22 12:30:00 | 2024-01-04"
      - "null | 2069-02-01 | 2013-05-01 | 2024-01-05 | 2024-01-05 13:02:03 | null | null | 2024-01-05 | 2024-01-05 | null | 2024-01-05"
  times_of_day:
    sql: |-
      select id, time_to_sec(timediff(ts, timestamp(dt))) as a, hour(timediff(ts, timestamp(dt))) as b, minute(timediff(timestamp(dt), ts)) as c, subtime(ts, '01:30') as d,
      timestamp(dt, time(ts)) as e, convert_tz(ts, '+01:00', '-03:30') as f, ts - interval '1:30' hour_minute as g, dt + interval '-1-2' year_month as h,
      dt > '0000-00-00' as i, sha1(id) as j, sha2(id, 256) as k, round(log(3, id), 9) as l from d
    rows:
      - "1 | 2552645 | 709 | 4 | 2024-02-29 11:34:05 | 2024-01-31 13:04:05 | 2024-02-29 08:34:05 | 2024-02-29 11:34:05 | 2022-11-30 | 1 | '356a192b7913b04c54574d18c28d46e6395428ab' | '6b86b273ff34fce19d6b804eff5a3f5747ada4eaa22f1d49c01e52ddb7875b4b' | 0"
      - "2 | -259141 | 71 | 59 | 2020-12-30 22:30:59 | 2021-01-03 00:00:59 | 2020-12-30 19:30:59 | 2020-12-30 22:30:59 | 2019-11-03 | 1 | 'da4b9237bacccdf19c0760cab7aec4a8359010b0' | 'd4735e3a265e16eee03f59718b9b5d03019c07d8b6c51f90da3a666eec13ab35' | 0.630929754"
      - "3 | 3020399 | 838 | 59 | 2023-01-01 22:29:00 | 2018-12-31 23:59:00 | 2023-01-01 19:29:00 | 2023-01-01 22:29:00 | 2017-10-31 | 1 | '77de68daecd823babbb58edb1c8e14d7106e83bb' | '4e07408562bedb8b60ce05c1decfe3ad16b72230967de01f640b7e4729b49fce' | 1"
      - "4 | 3020399 | 838 | 59 | 2026-03-22 11:00:00 | 2000-02-29 12:30:00 | 2026-03-22 08:00:00 | 2026-03-22 11:00:00 | 1998-12-29 | 1 | '1b6453892473a467d07372d45eb05abc2031647a' | '4b227777d4dd1fc61c6f884f48641d02b4d121d3fd328cb08b5531fcacdabf8a' | 1.261859507"
      - "5 | null | null | null | null | null | null | null | null | null | 'ac3478d69a3c81fa62e60f5c3696165a4e5e6ac4' | 'ef2d127de37b942baad06145e54b0c619a1f22327b2ebbcfbec78f5564afe39d' | 1.464973521"
  zero_filled_text:
    sql: |-
      select id, concat(a, '-') as a, cast(b as char) as b, concat(c) as c, concat(m) as d, length(a) as e, concat(a + 0) as f, concat(abs(a)) as g,
      concat(round(m)) as h, concat(-a) as i, concat(cast(a as signed)) as j, concat(floor(a)) as k, concat(round(a)) as l, coalesce(b, 'x') as m from z
    rows:
      - "1 | '00042-' | '007' | '00000000000000000001' | '0003.50' | 5 | '42' | '42' | '4' | '-42' | '42' | '42' | '42' | '007'"
      - "2 | '1234567-' | null | '00000000000000000000' | '1234.56' | 7 | '1234567' | '1234567' | '1235' | '-1234567' | '1234567' | '1234567' | '1234567' | 'x'"
  zero_filled_union:
    sql: |-
      select concat(a) as a from (select a from z union all select a from z where id = 1) u
      union all select concat(a) from (select a from z where id = 1 group by a) g
    rows: ["'42'", "'1234567'", "'42'", "'00042'"]
  rounded_doubles_on_which_all_versions_agree:
    sql: |-
      select round(floor(f * 10) / 3, 6) as a, round(f * 100) / 100 as b, round(round(f, 1) * 1.111, 5) as c, round(f, 1) * f as d, concat(round(f)) as e, cast(round(f) / 3 as decimal(12,8)) as g, round(ifnull(ceil(f) / 7, 0), 7) as h from n
    rows:
      - "8.333333 | 2.5 | 2.7775 | 6.25 | '2' | 0.66666667 | 0.4285714"
      - "-8.333333 | -2.5 | -2.7775 | 6.25 | '-2' | -0.66666667 | -0.2857143"
      - "0.333333 | 0.12 | 0.1111 | 0.0125 | '0' | 0 | 0.1428571"
      - "3.333333 | 1 | 1.111 | 1.005 | '1' | 0.33333333 | 0.2857143"
      - "null | null | null | null | null | null | 0"
  pi_shows_six_places:
    sql: |-
      select pi() as a, pi() * j as b, pi() / 180 as c, pi() * f as d, round(pi(), 9) as e, truncate(pi() * 1000000000, 0) as g, concat(pi()) as h, sin(pi() / j) as k, cast(pi() as decimal(12,10)) as l, format(pi(), 8) as o from n
    rows:
      - "3.141593 | 6.283185 | 0.0174532925 | 7.853981633974483 | 3.141592654 | 3141592653 | '3.141593' | 1 | 3.1415926536 | '3.14159265'"
      - "3.141593 | 6.283185 | 0.0174532925 | -7.853981633974483 | 3.141592654 | 3141592653 | '3.141593' | 1 | 3.1415926536 | '3.14159265'"
      - "3.141593 | 9.424778 | 0.0174532925 | 0.39269908169872414 | 3.141592654 | 3141592653 | '3.141593' | 0.8660254037844386 | 3.1415926536 | '3.14159265'"
      - "3.141593 | -9.424778 | 0.0174532925 | 3.1573006168577415 | 3.141592654 | 3141592653 | '3.141593' | -0.8660254037844386 | 3.1415926536 | '3.14159265'"
      - "3.141593 | null | 0.0174532925 | null | 3.141592654 | 3141592653 | '3.141593' | null | 3.1415926536 | '3.14159265'"
  unshown_places_of_a_quotient_reach_an_outer_query:
    sql: |-
      select s.x * 3 as derived, w.x * 3 as named, l.x * 3 as joined, (select i / j from n where id = 3) * 3 as single, (select max(i / j) from n where id > 2) * 3 as most from (select id, i / j as x from n) s join (select * from (select id, i / j as x from n) v) w on w.id = s.id left join (select id, i / j as x from n) l on l.id = s.id where s.id = 3
    rows: ["2 | 2 | 2 | 2 | 2"]
  unshown_places_of_a_quotient_pass_through_with:
    sql: |-
      with w as (select id, i / j as x from n) select id, x * 3 as a from w
    rows: ["1 | 10.5", "2 | -10.5", "3 | 2", "4 | 0", "5 | null"]
  unshown_places_of_a_quotient_end_in_a_temporary_table:
    sql: |-
      select 'grouped' as how, x * 3 as a from (select id, sum(i) / sum(j) as x from n group by id) s where id = 3
      union all select 'limited', x * 3 from (select id, i / j as x from n order by id limit 3) s where id = 3
      union all select 'distinct', x * 3 from (select distinct id, i / j as x from n) s where id = 3
      union all select 'windowed', x * 3 from (select id, i / j as x, row_number() over (order by id) as r from n) s where id = 3
      union all select 'no table', x * 3 from (select 2 / 3 as x) s
    rows: ["'grouped' | 2.0001", "'limited' | 2.0001", "'distinct' | 2.0001", "'windowed' | 2.0001", "'no table' | 2.0001"]
  reverse_moves_a_combining_mark:
    sql: "select reverse(concat(k, 'e\u0301x')) as a from s where id in (1, 5)"
    rows: ["'x\u0301eba'", "null"]
  compared_quotients:
    sql: |-
      select i/j * 3 = 2 as a, i/j < 0.6667 as b, i/j between 0.6667 and 1 as c, i/j in (0.6667, 1) as d, case i/j when 0.6667 then 1 else 0 end as e,
      round(i/j, 6) as f, truncate(i/j, 6) as g, concat(round(m, 3)) as h from n where id = 3
    rows:
      - "1 | 0 | 0 | 0 | 0 | 0.666667 | 0.666666 | '1234.560'"
  first_of_a_long_list:
    sql: |-
      select substring_index(group_concat(repeat(name, 200) order by id desc), 'i', 2) as a from c
    rows:
      - "'DiD'"
  grouped_quotients:
    sql: |-
      select j, sum(i/j) as a, round(avg(m/7) * 1000, 2) as b from n group by j
    rows:
      - "null | null | null"
      - "-3 | 0 | 71.43"
      - "2 | 0 | 710.71"
      - "3 | 0.6667 | 176365.71"
  # MariaDB gives 2,003 bytes, and MySQL 8.0.33 gives 1,024.
  long_list:
    sql: select length(group_concat(repeat(name, 200))) as a from c
    fails: true
