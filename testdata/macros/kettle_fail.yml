- sql: "{{ kettle_fail(\"'no such ' || 'customer'\") }}"
  fails: no such customer
# Only the rows that reach the branch fail.
- sql: "select sum(case when n < 0 then {{ kettle_fail(\"'negative'\", 'bigint') }} else n end) from (values (1), (2)) as t (n)"
  is: "3"
- sql: "select sum(case when n < 0 then {{ kettle_fail(\"'negative: ' || cast(n as varchar)\", 'bigint') }} else n end) from (values (1), (-2)) as t (n)"
  fails: "negative: -2"
- sql: "select max(coalesce(d, {{ kettle_fail(\"'no date'\", 'date') }})) from (values (date '2024-02-29')) as t (d)"
  is: date '2024-02-29'
