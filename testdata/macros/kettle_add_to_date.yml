- sql: >-
    {{ kettle_add_to_date("date '2024-01-31'", '1', 'month') }}
  is: "timestamp '2024-02-29 00:00:00'"
- sql: >-
    {{ kettle_add_to_date("date '2024-02-29'", '-1', 'year') }}
  is: "timestamp '2023-02-28 00:00:00'"
- sql: >-
    {{ kettle_add_to_date("timestamp '2024-01-31 23:00:00.000001'", '25', 'hour') }}
  is: "timestamp '2024-02-02 00:00:00.000001'"
- sql: >-
    {{ kettle_add_to_date("date '2024-01-01'", '-1', 'millisecond') }}
  is: "timestamp '2023-12-31 23:59:59.999'"
- sql: >-
    {{ kettle_add_to_date("date '2024-01-01'", '-61', 'second') }}
  is: "timestamp '2023-12-31 23:58:59'"
- sql: >-
    {{ kettle_add_to_date("date '2024-01-01'", 'cast(null as bigint)', 'day') }}
  is: "null"
