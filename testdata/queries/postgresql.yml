# Recorded from PostgreSQL 15, in the C collation and UTC.
dialect: postgresql
ddl: |
  create table n (id integer primary key, i integer, j smallint, m numeric(8,2), f double precision, b bigint);
  create table s (id integer primary key, t varchar(30), k char(4), num text);
  create table d (id integer primary key, dt date, ts timestamp);
  create table c (id integer primary key, name varchar(10) not null, region varchar(10));
  create table o (id integer primary key, c_id integer, amount numeric(8,2), state varchar(10));
tables:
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
      - "'Di' | null | null"
      - "'Cy' | null | null"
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
      - "2 | null"
      - "1 | null"
      - "1 | 2"
  derived_limit:
    sql: |-
      select x.id from (select id from o order by amount, id limit 3) x where x.id > 10
    rows:
      - "13"
      - "11"
  intersect_except:
    sql: |-
      select id from c except select c_id from o union all (select id from n intersect select c_id from o)
    rows:
      - "4"
      - "3"
      - "2"
      - "1"
  not_in_with_null:
    sql: |-
      select id, id not in (select c_id from o) as absent, id in (1, null) as listed from c
    rows:
      - "1 | false | true"
      - "2 | false | null"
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
      - "'paid' | 12.5 | 21.25 | 1"
      - "'open' | 7.5 | 21.25 | 2"
      - "null | 1.25 | 21.25 | 3"
  window_frames:
    sql: |-
      select id, avg(amount) over (order by id rows between 1 preceding and 1 following) as moving, ntile(2) over (order by id) as half,
        first_value(id) over (order by amount, id) as cheapest, nth_value(id, 2) over (order by id) as second_id,
        cume_dist() over (order by amount) as share, count(amount) over (partition by state) as priced
      from o
    rows:
      - "10 | 6.25 | 1 | 13 | null | 0.4 | 2"
      - "11 | 6.6666666666666667 | 1 | 13 | 11 | 0.8 | 1"
      - "12 | 5.4166666666666667 | 1 | 13 | 11 | 0.8 | 2"
      - "13 | 4.375 | 2 | 13 | 11 | 0.2 | 1"
      - "14 | 1.25 | 2 | 13 | 11 | 1 | 2"
  subquery_in_having:
    sql: |-
      select c_id from o group by c_id having sum(amount) > (select avg(amount) from o)
    rows:
      - "2"
      - "1"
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
  lateral:
    sql: |-
      select c.id, x.amount, y.n from c left join lateral (select amount from o where o.c_id = c.id order by amount desc limit 1) x on true,
        lateral (select count(*) as n from o where o.c_id = c.id) y
    rows:
      - "1 | 7.5 | 2"
      - "2 | 7.5 | 1"
      - "3 | null | 0"
      - "4 | null | 0"
  any_all:
    sql: |-
      select id, id = any (select c_id from o) as some_order, id <> all (array[1, 2]) as neither from c
    rows:
      - "1 | true | false"
      - "2 | true | false"
      - "3 | null | true"
      - "4 | null | true"
  sums:
    sql: |-
      select sum(i) / 4, sum(b) / 7, sum(i * j) / 4, avg(i), avg(m), avg(f), count(*) / 2, round(avg(m), 1), sum(case when i > 0 then 1 else 0 end) / 3, stddev(i), var_pop(f) from n
    rows:
      - "0 | 1285714285.14285714 | 1 | 0.5 | 311.2525 | 0.2825 | 2 | 311.3 | 0 | 5.8022983951764034 | 3.30160625"
  fail_division:
    sql: |-
      select f / i from n
    fails: true
  fail_modulo:
    sql: |-
      select j % i from n
    fails: true
  fail_integer_text:
    sql: |-
      select (num || '.5')::int from s
    fails: true
  math:
    sql: |-
      select abs(m), sign(m), sign(i), round(i), round(i, 1), round(m, 1), round(m, -1), trunc(m), trunc(m, 1), trunc(f), ceil(f), floor(m), mod(i, 3), power(j, 2), sqrt(abs(i)), round(i / 2), round(f), floor(i / 2.0), ln(abs(j)) from n
    rows:
      - "10 | 1 | 1 | 7 | 7 | 10 | 10 | 10 | 10 | 2 | 3 | 10 | 1 | 4 | 2.6457513110645907 | 3 | 2 | 3 | 0.6931471805599453"
      - "0.05 | -1 | -1 | -7 | -7 | -0.1 | 0 | 0 | 0 | -2 | -2 | -1 | -1 | 4 | 2.6457513110645907 | -3 | -2 | -4 | 0.6931471805599453"
      - "1234.56 | 1 | 1 | 2 | 2 | 1234.6 | 1230 | 1234 | 1234.5 | 0 | 1 | 1234 | 2 | 9 | 1.4142135623730951 | 1 | 0 | 1 | 1.0986122886681098"
      - "0.5 | 1 | 0 | 0 | 0 | 0.5 | 0 | 0 | 0.5 | 1 | 2 | 0 | 0 | 9 | 0 | 0 | 1 | 0 | 1.0986122886681098"
      - "null | null | null | null | null | null | null | null | null | null | null | null | null | null | null | null | null | null | null"
  number_text:
    sql: |-
      select m::text, f::text, b::varchar, coalesce(m, 0)::text, round(m, 3) || '', (m * 2)::text, concat(i > 0, '/', m + 1), (i > 0)::text, (i > 0)::int, i::boolean, case when i > 0 then m else 1.5 end || 'x' from n
    rows:
      - "'10.00' | '2.5' | '9000000000' | '10.00' | '10.000' | '20.00' | 't/11.00' | 'true' | 1 | true | '10.00x'"
      - "'-0.05' | '-2.5' | '-5' | '-0.05' | '-0.050' | '-0.10' | 'f/0.95' | 'false' | 0 | true | '1.5x'"
      - "'1234.56' | '0.125' | '1' | '1234.56' | '1234.560' | '2469.12' | 't/1235.56' | 'true' | 1 | true | '1234.56x'"
      - "'0.50' | '1.005' | '0' | '0.50' | '0.500' | '1.00' | 'f/1.50' | 'false' | 0 | false | '1.5x'"
      - "null | null | null | '0' | null | null | '/' | null | null | null | '1.5x'"
  number_formats:
    sql: |-
      select to_char(m, '9999.99'), to_char(m, 'FM9999.99'), to_char(m, 'FM9,990.00'), to_char(i, '000'), to_char(i, 'FM00'), to_char(m, '99'), to_char(m, '0009.9'), to_char(b, '999,999'), to_char(i, 'FM990.9') from n
    rows:
      - "'   10.00' | '10.' | '10.00' | ' 007' | '07' | ' 10' | ' 0010.0' | ' ###,###' | '7.'"
      - "'    -.05' | '-.05' | '-0.05' | '-007' | '-07' | '  0' | '-0000.1' | '      -5' | '-7.'"
      - "' 1234.56' | '1234.56' | '1,234.56' | ' 002' | '02' | ' ##' | ' 1234.6' | '       1' | '2.'"
      - "'     .50' | '.5' | '0.50' | ' 000' | '00' | '  1' | ' 0000.5' | '       0' | '0.'"
      - "null | null | null | null | null | null | null | null | null"
  text_numbers:
    sql: |-
      select num::int, num::numeric(5,1), num::float8, num::numeric + 1, to_number(trim(num), '999') from s
    rows:
      - "12 | 12 | 12 | 13 | 12"
      - "7 | 7 | 7 | 8 | 7"
      - "-3 | -3 | -3 | -2 | -3"
      - "0 | 0 | 0 | 1 | 0"
      - "null | null | null | null | null"
  fixed_width:
    sql: |-
      select k, k || '|', concat(k, '|'), length(k), k = 'ab', k = 'ab  ', k like 'ab', upper(k), k::text, k::char(2), coalesce(k, 'none'), k in ('ab', 'a b'), t::char(3), nullif(k, '') from s
    rows:
      - "'ab  ' | 'ab|' | 'ab  |' | 2 | true | true | false | 'AB' | 'ab' | 'ab' | 'ab  ' | true | 'Hel' | 'ab  '"
      - "'a b ' | 'a b|' | 'a b |' | 3 | false | false | false | 'A B' | 'a b' | 'a ' | 'a b ' | true | '  p' | 'a b '"
      - "'    ' | '|' | '    |' | 0 | false | false | false | '' | '' | '  ' | '    ' | false | '   ' | null"
      - "'AB  ' | 'AB|' | 'AB  |' | 2 | false | false | false | 'AB' | 'AB' | 'AB' | 'AB  ' | false | '50%' | 'AB  '"
      - "null | null | '|' | null | null | null | null | null | null | null | 'none' | null | null | null"
  text:
    sql: |-
      select initcap(t), reverse(t), translate(t, 'lo%', 'L'), repeat(k, 2), repeat(t, -1), rpad(t, 8, '*-'), lpad(t, id - 2), btrim(t, ' H'), trim(trailing 'd' from t), replace(t, k, '#'), md5(t), ascii(t), octet_length(t), starts_with(t, 'He') from s
    rows:
      - "'Hello, World' | 'dlroW ,olleH' | 'HeLL, WrLd' | 'abab' | '' | 'Hello, W' | '' | 'ello, World' | 'Hello, Worl' | 'Hello, World' | '82bb413746aee42f89dea2b59614f9ef' | 72 | 12 | true"
      - "'  Pad  ' | '  dap  ' | '  pad  ' | 'a ba b' | '' | '  pad  *' | '' | 'pad' | '  pad  ' | '  pad  ' | 'ff65a08b378189d94bfd3f019d2821eb' | 32 | 7 | false"
      - "'' | '' | '' | '' | '' | '*-*-*-*-' | ' ' | '' | '' | '' | 'd41d8cd98f00b204e9800998ecf8427e' | 0 | 0 | false"
      - "'50% O'Neil_X\\Y' | 'y\\x_lien'o %05' | '50 'neiL_x\\y' | 'ABAB' | '' | '50% o'ne' | '50' | '50% o'neil_x\\y' | '50% o'neil_x\\y' | '50% o'neil_x\\y' | '3892d31a5ac6c63483557748808cbfe8' | 53 | 14 | false"
      - "null | null | null | null | null | null | null | null | null | null | null | null | null | null"
  parts_of_text:
    sql: |-
      select substr(t, id - 2, 3), substring(t from 4), substring(t for 2), left(t, id - 3), right(t, id - 3), strpos(t, 'l'), position('' in t), split_part(t, ' ', -1), split_part(t, ',', id) from s
    rows:
      - "'H' | 'lo, World' | 'He' | 'Hello, Wor' | 'llo, World' | 3 | 1 | 'World' | 'Hello'"
      - "'  ' | 'ad  ' | '  ' | '  pad ' | ' pad  ' | 0 | 1 | '' | ''"
      - "'' | '' | '' | '' | '' | 0 | 1 | '' | ''"
      - "'0% ' | ' o'neil_x\\y' | '50' | '5' | 'y' | 10 | 1 | 'o'neil_x\\y' | ''"
      - "null | null | null | null | null | null | null | null | null"
  patterns:
    sql: |-
      select t like '%\%%', t like '%\_x\\y', t like 'H_\llo%', t ilike 'HELLO%', t not like '%!%%' escape '!', t like '%' || k || '%', t similar to '(H|5)%', t ~ '^[[:alpha:]]+,', t ~* 'WORLD$', t !~ '\d', regexp_replace(t, '[aeiou]', '<\&>', 'g'), substring(t from '\w+'), t ~ '\yWorld' from s
    rows:
      - "false | false | true | true | true | false | true | true | true | true | 'H<e>ll<o>, W<o>rld' | 'Hello' | true"
      - "false | false | false | false | true | false | false | false | false | true | '  p<a>d  ' | 'pad' | false"
      - "false | false | false | false | true | true | false | false | false | true | '' | null | false"
      - "true | true | false | false | false | false | true | false | false | false | '50% <o>'n<e><i>l_x\\y' | '50' | false"
      - "null | null | null | null | null | null | null | null | null | null | null | null | null"
  choices:
    sql: |-
      select case i when 7 then 'seven' when 0 then null else 'other' end, nullif(i, 7), nullif(i, 2.0), greatest(i, j, 1), least(m, i), coalesce(null, i, m), i is distinct from j, (i > 0) is not true, i between j and 7, i not between -7 and 0 from n
    rows:
      - "'seven' | null | 7 | 7 | 7 | 7 | true | false | true | true"
      - "'other' | -7 | -7 | 2 | -7 | -7 | true | true | false | false"
      - "'other' | 2 | null | 3 | 2 | 2 | true | false | false | true"
      - "null | 0 | 0 | 1 | 0 | 0 | true | true | true | false"
      - "'other' | null | null | 1 | null | null | false | true | null | null"
  date_parts:
    sql: |-
      select extract(isoyear from dt), extract(week from dt), extract(century from dt), extract(decade from dt), extract(epoch from dt), extract(minute from ts), extract(milliseconds from ts), date_part('dow', ts), date_trunc('year', dt), date_trunc('minute', ts), ts::date, make_date(2020, id, 28) from d
    rows:
      - "2024 | 5 | 21 | 202 | 1706659200 | 4 | 5000 | 4 | 2024-01-01 | 2024-02-29 13:04:00 | 2024-02-29 | 2020-01-28"
      - "2020 | 53 | 21 | 202 | 1609632000 | 0 | 59000 | 4 | 2021-01-01 | 2020-12-31 | 2020-12-31 | 2020-02-28"
      - "2019 | 1 | 21 | 201 | 1546214400 | 59 | 0 | 0 | 2018-01-01 | 2023-01-01 23:59:00 | 2023-01-01 | 2020-03-28"
      - "2000 | 9 | 20 | 200 | 951782400 | 30 | 0 | 0 | 2000-01-01 | 2026-03-22 12:30:00 | 2026-03-22 | 2020-04-28"
      - "null | null | null | null | null | null | null | null | null | null | null | 2020-05-28"
  intervals:
    sql: |-
      select dt + 1, dt - id, ts - interval '1 year 2 months 3 days', ts + interval '1.5 hours', ts + '01:30:15', dt + interval '1' month, ts + (id || ' days')::interval, ts - id * interval '2 weeks', ts - dt > interval '30 days', dt - '2020-01-01', ts + (ts - dt), to_timestamp(id * 86400.25), ts + interval '250 milliseconds' from d
    rows:
      - "2024-02-01 | 2024-01-30 | 2022-12-26 13:04:05 | 2024-02-29 14:34:05 | 2024-02-29 14:34:20 | 2024-02-29 | 2024-03-01 13:04:05 | 2024-02-15 13:04:05 | false | 1491 | 2024-03-30 02:08:10 | 1970-01-02 00:00:00.250000 | 2024-02-29 13:04:05.250000"
      - "2021-01-04 | 2021-01-01 | 2019-10-28 00:00:59 | 2020-12-31 01:30:59 | 2020-12-31 01:31:14 | 2021-02-03 | 2021-01-02 00:00:59 | 2020-12-03 00:00:59 | false | 368 | 2020-12-28 00:01:58 | 1970-01-03 00:00:00.500000 | 2020-12-31 00:00:59.250000"
      - "2019-01-01 | 2018-12-28 | 2021-10-29 23:59:00 | 2023-01-02 01:29:00 | 2023-01-02 01:29:15 | 2019-01-31 | 2023-01-04 23:59:00 | 2022-11-20 23:59:00 | true | -366 | 2027-01-03 23:58:00 | 1970-01-04 00:00:00.750000 | 2023-01-01 23:59:00.250000"
      - "2000-03-01 | 2000-02-25 | 2025-01-19 12:30:00 | 2026-03-22 14:00:00 | 2026-03-22 14:00:15 | 2000-03-29 | 2026-03-26 12:30:00 | 2026-01-25 12:30:00 | true | -7246 | 2052-04-13 01:00:00 | 1970-01-05 00:00:01 | 2026-03-22 12:30:00.250000"
      - "null | null | null | null | null | null | null | null | null | null | null | 1970-01-06 00:00:01.250000 | null"
  ages:
    sql: |-
      select extract(year from age(ts, dt)), extract(month from age(ts, dt)), extract(day from age(ts, dt)), extract(hour from age(ts, dt)), extract(minute from ts - dt), extract(second from ts - dt), extract(epoch from ts - dt) / 3600, extract(day from age(dt, ts)) from d
    rows:
      - "0 | 0 | 29 | 13 | 4 | 5 | 709.0680555555555556 | -29"
      - "0 | 0 | -2 | -23 | -59 | -1 | -71.9836111111111111 | 2"
      - "4 | 0 | 1 | 23 | 59 | 0 | 35111.983333333333 | -1"
      - "26 | 0 | 22 | 12 | 30 | 0 | 228444.5 | -22"
      - "null | null | null | null | null | null | null | null"
  date_formats:
    sql: |-
      select to_char(ts, 'YYYYMMDD HH24:MI:SS.MS'), to_char(ts, 'Day, DD Month YY'), to_char(ts, 'FMDay FMDD FMMonth'), to_char(ts, 'dy mon MON HH12 am PM'), to_char(dt, 'IYYY-"W"IW ID D DDD Q W WW'), to_char(ts, 'yyyy-mm-dd"T"hh24:mi US'), to_char(dt, 'FMMM/FMDD'), to_char(dt, 'YYYYMMDD')::int, ts::text, dt || '' from d
    rows:
      - "'20240229 13:04:05.000' | 'Thursday , 29 February  24' | 'Thursday 29 February' | 'thu feb FEB 01 pm PM' | '2024-W05 3 4 031 1 5 05' | '2024-02-29T13:04 000000' | '1/31' | 20240131 | '2024-02-29 13:04:05' | '2024-01-31'"
      - "'20201231 00:00:59.000' | 'Thursday , 31 December  20' | 'Thursday 31 December' | 'thu dec DEC 12 am AM' | '2020-W53 7 1 003 1 1 01' | '2020-12-31T00:00 000000' | '1/3' | 20210103 | '2020-12-31 00:00:59' | '2021-01-03'"
      - "'20230101 23:59:00.000' | 'Sunday   , 01 January   23' | 'Sunday 1 January' | 'sun jan JAN 11 pm PM' | '2019-W01 1 2 365 4 5 53' | '2023-01-01T23:59 000000' | '12/31' | 20181231 | '2023-01-01 23:59:00' | '2018-12-31'"
      - "'20260322 12:30:00.000' | 'Sunday   , 22 March     26' | 'Sunday 22 March' | 'sun mar MAR 12 pm PM' | '2000-W09 2 3 060 1 5 09' | '2026-03-22T12:30 000000' | '2/29' | 20000229 | '2026-03-22 12:30:00' | '2000-02-29'"
      - "null | null | null | null | null | null | null | null | null | null"
  reading_dates:
    sql: |-
      select to_date(to_char(dt, 'DD/MM/YYYY'), 'DD-MM-YYYY'), to_date('1.2.69 x', 'DD.MM.YY'), to_date('202403', 'YYYYMM'), to_date('05 Dec 2000', 'DD Mon YYYY'), to_timestamp('2024-01-05 1:02 PM', 'YYYY-MM-DD HH12:MI AM'), to_timestamp(ts::text, 'YYYY-MM-DD HH24:MI:SS'), ts::text::timestamp, to_char(dt, 'YYYYMMDD')::date, dt = '2024-01-31 10:00', dt < timestamp '2024-01-31 10:00' from d
    rows:
      - "2024-01-31 | 2069-02-01 | 2024-03-01 | 2000-12-05 | 2024-01-05 13:02:00 | 2024-02-29 13:04:05 | 2024-02-29 13:04:05 | 2024-01-31 | true | true"
      - "2021-01-03 | 2069-02-01 | 2024-03-01 | 2000-12-05 | 2024-01-05 13:02:00 | 2020-12-31 00:00:59 | 2020-12-31 00:00:59 | 2021-01-03 | false | true"
      - "2018-12-31 | 2069-02-01 | 2024-03-01 | 2000-12-05 | 2024-01-05 13:02:00 | 2023-01-01 23:59:00 | 2023-01-01 23:59:00 | 2018-12-31 | false | true"
      - "2000-02-29 | 2069-02-01 | 2024-03-01 | 2000-12-05 | 2024-01-05 13:02:00 | 2026-03-22 12:30:00 | 2026-03-22 12:30:00 | 2000-02-29 | false | true"
      - "null | 2069-02-01 | 2024-03-01 | 2000-12-05 | 2024-01-05 13:02:00 | null | null | null | null | null"
  fail_date:
    sql: |-
      select to_date('2023-02-' || (id + 27), 'YYYY-MM-DD') from d
    fails: true
  lists:
    sql: |-
      select string_agg(distinct state, ',' order by state desc), string_agg(amount::text, '+' order by id) filter (where id > 10), bool_and(amount > 1), count(distinct state) from o
    rows:
      - "'paid,open' | '7.50+7.50+1.25' | true | 2"
  rollup:
    sql: |-
      select state, c_id, grouping(state, c_id) as g, count(*) as n, sum(amount) as total, rank() over (order by count(*)) as r from o group by rollup (state, c_id)
    rows:
      - "'open' | null | 1 | 1 | 7.5 | 1"
      - "null | null | 0 | 1 | 1.25 | 1"
      - "'open' | 1 | 0 | 1 | 7.5 | 1"
      - "'paid' | 2 | 0 | 1 | 7.5 | 1"
      - "'paid' | 1 | 0 | 1 | 5 | 1"
      - "'paid' | 9 | 0 | 1 | null | 1"
      - "null | null | 1 | 1 | 1.25 | 1"
      - "'paid' | null | 1 | 3 | 12.5 | 8"
      - "null | null | 3 | 5 | 21.25 | 9"
  grouping_sets_of_nothing:
    sql: |-
      select region, count(*) as n, max(id) as top from c where id < 0 group by grouping sets ((region), ())
      union all select upper(region), count(*), min(id) from c group by name, cube (upper(region)) having min(id) < 3
    rows:
      - "null | 0 | null"
      - "'SOUTH' | 1 | 2"
      - "'NORTH' | 1 | 1"
      - "null | 1 | 1"
      - "null | 1 | 2"
  quantified:
    sql: |-
      select id, i > all (select j from n where j > 0) as a, i <= any (select j from n) as b, i >= all (select j from n) as c, i < all (select j from n where false) as d,
      (i, j) in (select 7, c_id from o) as e, i between symmetric 3 and -7 as f, i::text like any (array['-%', '2']) as g from n
    rows:
      - "1 | true | null | null | true | true | false | false"
      - "2 | false | true | false | true | false | true | true"
      - "3 | false | true | false | true | false | true | true"
      - "4 | false | true | false | true | false | true | false"
      - "5 | null | null | null | true | null | null | null"
  with_ties:
    sql: |-
      select id from o order by amount desc nulls last fetch first 1 row with ties
    rows:
      - "11"
      - "12"
  series:
    sql: |-
      select d, k, m from generate_series(date '2024-02-27', date '2024-03-01', interval '2 days') d, generate_series(5, 1, -3) as t (k),
      (select generate_series('2024-01-15'::date, '2024-03-14', '1 month')::date as m) months
    rows:
      - "2024-02-27 | 5 | 2024-01-15"
      - "2024-02-27 | 5 | 2024-02-15"
      - "2024-02-29 | 5 | 2024-01-15"
      - "2024-02-29 | 5 | 2024-02-15"
      - "2024-02-27 | 2 | 2024-01-15"
      - "2024-02-27 | 2 | 2024-02-15"
      - "2024-02-29 | 2 | 2024-01-15"
      - "2024-02-29 | 2 | 2024-02-15"
  series_from_data:
    sql: |-
      select g from generate_series((select min(id) from c), (select max(id) + 1 from c)) g where g not in (select id from c where region = 'north')
    rows:
      - "2"
      - "4"
      - "5"
  percentiles:
    sql: |-
      select c_id, percentile_cont(0.25) within group (order by amount) as a, percentile_disc(0.5) within group (order by state desc) as b,
      array_to_string(array_agg(amount order by id), ';') as c from o group by c_id
    rows:
      - "1 | 5.625 | 'paid' | '5.00;7.50'"
      - "2 | 7.5 | 'paid' | '7.50'"
      - "9 | null | 'paid' | ''"
      - "null | 1.25 | null | '1.25'"
  composed_functions:
    sql: |-
      select id, overlay(t placing 'xy' from 2 for 3) as a, format('%s=%s%%', id, t) as b, num_nulls(t, id) as c, i & 6 as d, i | 1 as e,
      make_timestamp(2024, 2, id, 13, 4, 5) as f, count(*) over (order by i range between 5 preceding and 2 following) as g from s join n using (id)
    rows:
      - "2 | ' xyd  ' | '2=  pad  %' | 0 | 0 | -7 | 2024-02-02 13:04:05 | 1"
      - "4 | '5xyo'neil_x\\y' | '4=50% o'neil_x\\y%' | 0 | 0 | 1 | 2024-02-04 13:04:05 | 2"
      - "3 | 'xy' | '3=%' | 0 | 2 | 3 | 2024-02-03 13:04:05 | 2"
      - "1 | 'Hxyo, World' | '1=Hello, World%' | 0 | 6 | 7 | 2024-02-01 13:04:05 | 2"
      - "5 | null | '5=%' | 1 | null | null | 2024-02-05 13:04:05 | 1"
  division:
    sql: |-
      select i / j, i % j, b / j, m / j, m / 3, i / 2.0, f / j, i::numeric / j, (i * j) / 4, m % 3, div(m, 3), -i, i ^ 2, round(100 * (m / 7) * (m / 9), 3), m / (j / 7.0) from n
    rows:
      - "3 | 1 | 4500000000 | 5 | 3.3333333333333333 | 3.5 | 1.25 | 3.5 | 3 | 1 | 3 | -7 | 49 | 158.73 | 34.99999999999999999948"
      - "-3 | -1 | -2 | -0.025 | -0.01666666666666666667 | -3.5 | -1.25 | -3.5 | -3 | -0.05 | 0 | 7 | 49 | 0.004 | -0.175"
      - "0 | 2 | 0 | 411.52 | 411.52 | 1 | 0.041666666666666664 | 0.66666666666666666667 | 1 | 1.56 | 411 | -2 | 4 | 2419267.291 | 2880.6399999999999999904"
      - "0 | 0 | 0 | -0.16666666666666666667 | 0.16666666666666666667 | 0 | -0.33499999999999996 | 0 | 0 | 0.5 | 0 | 0 | 0 | 0.397 | -1.16666666666666666666"
      - "null | null | null | null | null | null | null | null | null | null | null | null | null | null | null"
  array_pieces:
    sql: |-
      select id, (string_to_array(t, 'l'))[2] as a, array_length(string_to_array(t, 'll'), 1) as b, (regexp_match(t, '(\w+), (\w+)'))[2] as c, id = any ('{1, 3}') as d,
      t not like all (array['H%', '%pad%']) as e, t not like any (array['H%', '%o%']) as f, (i, j) <= (2, 3) as g, (i, j) is distinct from (7, 2) as h, log(2, 8 * id) as l, to_char(m, 'FM9G999D00') as x from s join n using (id)
    rows:
      - "1 | '' | 2 | 'World' | true | false | false | false | false | 3 | '10.00'"
      - "2 | null | 1 | null | false | false | true | true | true | 4 | '-.05'"
      - "3 | null | null | null | true | true | true | true | true | 4.5849625007211562 | '1,234.56'"
      - "4 | '_x\\y' | 1 | null | false | true | true | true | true | 5 | '.50'"
      - "5 | null | null | null | false | null | null | null | true | 5.3219280948873623 | null"
  spans_of_groups:
    sql: |-
      select id % 2 as odd, extract(epoch from avg(ts - dt)) as a, extract(day from max(ts - dt)) as b, sum(ts - dt) > interval '30 days' as c,
      (array_agg(dt order by ts desc))[1] as d, (array_agg(id order by id))[3] as e from d group by 1
    rows:
      - "0 | 411070529.5 | 9518 | true | 2000-02-29 | null"
      - "1 | 64477892.5 | 1462 | true | null | 5"
  times_of_day:
    sql: |-
      select id, dt + time '10:30' as a, ts + make_interval(months => id, hours => 2) as b, ts at time zone 'UTC' at time zone 'Europe/Helsinki' as c from d
    rows:
      - "1 | 2024-01-31 10:30:00 | 2024-03-29 15:04:05 | 2024-02-29 15:04:05"
      - "2 | 2021-01-03 10:30:00 | 2021-02-28 02:00:59 | 2020-12-31 02:00:59"
      - "3 | 2018-12-31 10:30:00 | 2023-04-02 01:59:00 | 2023-01-02 01:59:00"
      - "4 | 2000-02-29 10:30:00 | 2026-07-22 14:30:00 | 2026-03-22 14:30:00"
      - "5 | null | null | null"
  first_type_of_text:
    sql: |-
      select id, coalesce(k, num) as a, coalesce(nullif(num, '12'), k) as b, case when id = 1 then k else num end as c, case when id = 1 then num else k end as d from s
    rows:
      - "1 | 'ab  ' | 'ab' | 'ab' | '12'"
      - "2 | 'a b ' | ' 7 ' | ' 7 ' | 'a b '"
      - "3 | '    ' | '-3' | '-3' | '    '"
      - "4 | 'AB  ' | '0' | '0' | 'AB  '"
      - "5 | null | null | null | null"
  negative_zero_by_template:
    sql: |-
      select id, to_char(f / 10, '0999') as a, to_char(f / 1000, 'FM990.00') as b from n where id <> 3
    rows:
      - "1 | ' 0000' | '0.00'"
      - "2 | '-0000' | '-0.00'"
      - "4 | ' 0000' | '0.00'"
      - "5 | null | null"
  computed_lists:
    sql: |-
      select id, i in (nullif(i, 2), 0, nullif(j, 9)) as a, i not in (nullif(j, 9), nullif(id + 6, 9)) as b, j = nullif(id, 9) or j = nullif(id + 1, 9) as c,
      not (j <> nullif(id, 9) and j <> nullif(id + 1, 9)) as d, i = j or j = id or id = i or j = i or i <> id as e from n
    rows:
      - "1 | true | false | true | true | true"
      - "2 | true | true | true | true | true"
      - "3 | null | null | true | true | true"
      - "4 | true | true | false | false | true"
      - "5 | null | null | null | null | null"
  equalities_in_columns:
    sql: |-
      with flags as (select id, j = nullif(id, 9) as own, j = nullif(id + 1, 9) as later, j <> nullif(i, 9) as differs from n)
      select id, own or later as a, not (differs and not own) as b from flags
    rows:
      - "1 | true | false"
      - "2 | true | true"
      - "3 | true | true"
      - "4 | false | false"
      - "5 | null | null"
  powers_of_decimals:
    sql: |-
      select id, power(m, 4) = m * m * m * m as a, trunc(sqrt(0.0049 * id * id), 2) as b, floor(power(1.1, id) * 100000) as c, log(10.0, 1000) as d,
      round(sqrt(abs(m)), 9) as e from n
    rows:
      - "1 | true | 0.07 | 110000 | 3 | 3.16227766"
      - "2 | true | 0.14 | 121000 | 3 | 0.223606798"
      - "3 | true | 0.21 | 133100 | 3 | 35.13630601"
      - "4 | true | 0.28 | 146410 | 3 | 0.707106781"
      - "5 | null | 0.35 | 161051 | 3 | null"
  dumped_lists:
    sql: |-
      select id from c where ((name)::text = ANY ((ARRAY['Ann'::character varying, 'Di'::character varying])::text[])) or name ~~ 'B_' or name ~~* 'c%'
    rows:
      - "1"
      - "3"
      - "4"
  like_operators:
    sql: |-
      select id, name ~~ 'A%' as a, name !~~ 'a%' as b, name ~~* 'a%' as c, name !~~* 'a%' as d from c
    rows:
      - "1 | true | true | true | false"
      - "2 | false | true | false | true"
      - "3 | false | true | false | true"
      - "4 | false | true | false | true"
  # PostgreSQL gives 1414213.562373095 and 50031545098999707, with more digits than a double is sure to hold.
  root_with_too_many_places:
    sql: select cast(x as numeric(30, 12)) as a from (select sqrt(2000000000000.0 * id) as x from n) s where x < 1500000
    fails: true
  power_with_too_many_digits:
    sql: select power(3.0, 34 + id) as a from n where id = 1
    fails: true
