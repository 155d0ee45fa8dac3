# Recorded from PostgreSQL 15, in the C collation and UTC.
dialect: postgresql
ddl: |
  create table part (id integer primary key, parent integer, name varchar(20), quantity integer, price numeric(8,3));
  create table link (a integer, b integer);
  create table stay (id integer primary key, ward varchar(10), came timestamp, went timestamp, born date);
tables:
  part:
    - [1, null, bike, 1, 12.345]
    - [2, 1, "front wheel", 2, -0.5]
    - [3, 2, "spoke,\"a\"", 36, 0.125]
    - [4, 3, null, null, null]
    - [5, null, "", 3, 1234.565]
  link:
    - [1, 2]
    - [2, 3]
    - [3, 1]
    - [2, 4]
    - [2, 4]
  stay:
    - [1, east, "2024-01-01 08:00:00", "2024-03-05 08:00:00", 1980-02-29]
    - [2, east, "2024-01-01 20:00:00", "2024-01-03 06:30:00.25", 2023-12-31]
    - [3, east, "2024-01-02 10:00:00", "2024-01-02 09:15:00", 2024-05-31]
    - [4, west, "2024-01-05 10:00:00", "2024-01-04 09:00:00", 2000-01-01]
    - [5, west, "2024-01-02 10:00:00", null, null]
queries:
  parts_of_a_part:
    sql: |-
      with recursive tree (id, path, total, cost) as (
        select id, name::text, quantity, price::numeric from part where parent is null
        union all
        select p.id, t.path || '/' || coalesce(p.name, '?'), t.total * p.quantity, t.cost * p.quantity from tree t join part p on p.parent = t.id)
      select * from tree
    rows:
      - "1 | 'bike' | 1 | 12.345"
      - "5 | '' | 3 | 1234.565"
      - "2 | 'bike/front wheel' | 2 | 24.69"
      - "3 | 'bike/front wheel/spoke,\"a\"' | 72 | 888.84"
      - "4 | 'bike/front wheel/spoke,\"a\"/?' | null | null"
  reach_round_a_circle:
    sql: |-
      with recursive r (n) as (select 1 union select l.b from link l, r where l.a = r.n) select n from r
    rows:
      - "1"
      - "2"
      - "3"
      - "4"
  # It would go on for ever.
  endless_recursion:
    sql: |-
      with recursive r (n, depth) as (select 1, 0 union all select l.b, depth + 1 from link l join r on l.a = r.n) select n from r where depth = 20
    fails: true
  counting:
    sql: |-
      with recursive r (id, n, half, top) as (select id, 0, 0, quantity from part union all select id, n + 2, n / 2, top from r where n < top)
      select id, count(*) as levels, max(n) as last, sum(half) as halves from r group by id
    rows:
      - "3 | 19 | 36 | 153"
      - "5 | 3 | 4 | 1"
      - "4 | 1 | 0 | 0"
      - "2 | 2 | 2 | 0"
      - "1 | 2 | 2 | 0"
  calendar:
    sql: |-
      with recursive days as (select date '2023-12-30' as d, 1 as n union all select (d + interval '1 day')::date, n + 1 from days where d < (select max(born) from stay))
      select count(*) as days, max(d)::text as last, max(n) as n from days
    rows:
      - "154 | '2024-05-31' | 154"
  counting_down:
    sql: |-
      with recursive r (n) as (values (7) union all select n - 3 from r where 0 <= n - 3) select n from r
    rows:
      - "7"
      - "4"
      - "1"
  intervals:
    sql: |-
      select id, went - came as stayed, age(came, born) as age, id * interval '1.5 days' as planned, went - came is null as open from stay
    rows:
      - "1 | '64 days' | '43 years 10 mons 1 day 08:00:00' | '1 day 12:00:00' | false"
      - "2 | '1 day 10:30:00.25' | '1 day 20:00:00' | '2 days 24:00:00' | false"
      - "3 | '-00:45:00' | '-4 mons -28 days -14:00:00' | '3 days 36:00:00' | false"
      - "4 | '-1 days -01:00:00' | '24 years 4 days 10:00:00' | '4 days 48:00:00' | false"
      - "5 | null | null | '5 days 60:00:00' | true"
  computed_intervals:
    sql: |-
      select id, (went - came) * 2 + interval '1 mon' as more, coalesce(went - came, interval '0') as filled, 'for ' || (came - went) / 7 as share from stay
    rows:
      - "1 | '1 mon 128 days' | '64 days' | 'for -9 days -03:25:42.857143'"
      - "2 | '1 mon 2 days 21:00:00.5' | '1 day 10:30:00.25' | 'for -04:55:42.892857'"
      - "3 | '1 mon -01:30:00' | '-00:45:00' | 'for 00:06:25.714286'"
      - "4 | '1 mon -2 days -02:00:00' | '-1 days -01:00:00' | 'for 03:34:17.142857'"
      - "5 | null | '00:00:00' | null"
  intervals_of_groups:
    sql: |-
      select ward, sum(d) as total, avg(d) as mean, max(d) as longest from (select ward, went - came as d from stay) s group by ward
    rows:
      - "'west' | '-1 days -01:00:00' | '-1 days -01:00:00' | '-1 days -01:00:00'"
      - "'east' | '65 days 09:45:00.25' | '21 days 19:15:00.083333' | '64 days'"
  sorted_by_an_interval:
    sql: |-
      select id, went - came as stayed from stay where went is not null order by stayed desc limit 2
    rows:
      - "1 | '64 days'"
      - "2 | '1 day 10:30:00.25'"
  arrays:
    sql: |-
      select array_agg(name order by id) as names, array_agg(distinct parent) as parents, array_agg(price > 1 order by id desc)::text as dear,
        coalesce(array_agg(id) filter (where id > 9), '{}') as none from part
    rows:
      - "'{bike,\"front wheel\",\"spoke,\\\"a\\\"\",NULL,\"\"}' | '{1,2,3,NULL}' | '{t,NULL,f,f,t}' | '{}'"
  arrays_of_values:
    sql: |-
      select id, array[name, 'NULL'] as pair, array_to_string(array[id, parent], '-') as joined, array(select b from link where b > 2 order by b) as listed,
        array_to_string(array(select a from link where a > 9), ',') as empty from part
    rows:
      - "1 | '{bike,\"NULL\"}' | '1' | '{3,4,4}' | ''"
      - "2 | '{\"front wheel\",\"NULL\"}' | '2-1' | '{3,4,4}' | ''"
      - "3 | '{\"spoke,\\\"a\\\"\",\"NULL\"}' | '3-2' | '{3,4,4}' | ''"
      - "4 | '{NULL,\"NULL\"}' | '4-3' | '{3,4,4}' | ''"
      - "5 | '{\"\",\"NULL\"}' | '5' | '{3,4,4}' | ''"
  money:
    sql: |-
      select id, price::money::numeric as cents, (price::money / 3)::numeric as third, (price::money * 0.5)::numeric as half, price::money::text as shown,
        price::money / 2::money as ratio, '$1,000.255'::money::numeric as written from part
    rows:
      - "1 | 12.35 | 4.11 | 6.18 | '$12.35' | 6.175 | 1000.26"
      - "2 | -0.5 | -0.16 | -0.25 | '-$0.50' | -0.25 | 1000.26"
      - "3 | 0.13 | 0.04 | 0.06 | '$0.13' | 0.065 | 1000.26"
      - "4 | null | null | null | null | null | 1000.26"
      - "5 | 1234.57 | 411.52 | 617.28 | '$1,234.57' | 617.285 | 1000.26"
  random_values:
    sql: |-
      with drawn as (select id, gen_random_uuid() as code, random() as r from part)
      select count(distinct a.code) as codes, count(*) filter (where a.r = b.r and a.r < 1) as alike from drawn a join drawn b on a.code = b.code
    rows:
      - "5 | 5"
  whole_sample:
    sql: |-
      select count(*) as kept, (select count(*) from link) as links from part p tablesample bernoulli (100)
    rows:
      - "5 | 5"
