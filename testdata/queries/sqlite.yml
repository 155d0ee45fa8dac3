# Recorded from SQLite 3.
dialect: sqlite
ddl: |
  create table n (id integer primary key, i integer, j integer, m real, f real, b integer);
  create table s (id integer primary key, t text, k text, num text);
  create table d (id integer primary key, dt text, ts text);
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
queries:
  numbers:
    sql: |-
      select i / j, j / i, i % j, m / j, i * 1.5, round(m, 1), round(f), cast(f as integer), max(i, j), i > 0, iif(i, 'y', 'n'), ifnull(i, 0) from n
    rows:
      - "3 | 0 | 1 | 5 | 10.5 | 10 | 3 | 2 | 7 | 1 | 'y' | 7"
      - "-3 | 0 | -1 | -0.025 | -10.5 | -0.1 | -3 | -2 | 2 | 0 | 'y' | -7"
      - "0 | 1 | 2 | 411.52 | 3 | 1234.6 | 0 | 0 | 3 | 1 | 'y' | 2"
      - "0 | null | 0 | -0.16666666666666666 | 0 | 0.5 | 1 | 1 | 0 | 0 | 'n' | 0"
      - "null | null | null | null | null | null | null | null | null | null | 'n' | 0"
  aggregates:
    sql: |-
      select avg(i), sum(i) / 4, group_concat(i), group_concat(i, '; ') from n
    rows:
      - "0.5 | 0 | '7,-7,2,0' | '7; -7; 2; 0'"
  text:
    sql: |-
      select t || id, printf('%s', t), printf('%s-%03d%%', k, id - 2), substr(t, 0, 3), substr(t, -3), substr(t, 4, -2), instr(t, 'l'), t like 'hello%', cast(num as integer), trim(t, ' H'), "no column" from s
    rows:
      - "'Hello, World1' | 'Hello, World' | 'ab--01%' | 'He' | 'rld' | 'el' | 3 | 1 | 12 | 'ello, World' | 'no column'"
      - "'  pad  2' | '  pad  ' | 'a b-000%' | '  ' | 'd  ' | ' p' | 0 | 0 | 7 | 'pad' | 'no column'"
      - "'3' | '' | '-001%' | '' | '' | '' | 0 | 0 | -3 | '' | 'no column'"
      - "'50% o'neil_x\\y4' | '50% o'neil_x\\y' | 'AB-002%' | '50' | 'x\\y' | '0%' | 10 | 0 | 0 | '50% o'neil_x\\y' | 'no column'"
      - "null | '' | '-003%' | null | null | null | null | null | null | null | 'no column'"
  dates:
    sql: |-
      select date(ts), datetime(dt, '+1 month'), date(dt, 'start of month', '+1 month', '-1 day'), date(dt, 'weekday 1'), time(ts, '-90 minutes'), strftime('%Y%m%d %j %w %W %s', ts), julianday(ts) - julianday(dt), datetime(id * 86400, 'unixepoch'), date(dt, '-1 year') from d
    rows:
      - "'2024-02-29' | '2024-03-02 00:00:00' | '2024-01-31' | '2024-02-05' | '11:34:05' | '20240229 060 4 09 1709211845' | 29.544502314645797 | '1970-01-02 00:00:00' | '2023-01-31'"
      - "'2020-12-31' | '2021-02-03 00:00:00' | '2021-01-31' | '2021-01-04' | '22:30:59' | '20201231 366 4 52 1609372859' | -2.9993171296082437 | '1970-01-03 00:00:00' | '2020-01-03'"
      - "'2023-01-01' | '2019-01-31 00:00:00' | '2018-12-31' | '2018-12-31' | '22:29:00' | '20230101 001 0 00 1672617540' | 1462.999305555597 | '1970-01-04 00:00:00' | '2017-12-31'"
      - "'2026-03-22' | '2000-03-29 00:00:00' | '2000-02-29' | '2000-03-06' | '11:00:00' | '20260322 081 0 11 1774182600' | 9518.520833333489 | '1970-01-05 00:00:00' | '1999-03-01'"
      - "null | null | null | null | null | null | null | '1970-01-06 00:00:00' | null"
  nulls_sort_first:
    sql: |-
      select id from n order by i limit 2
    rows:
      - "5"
      - "2"
