- sql: >-
    {{ kettle_format_date("timestamp '2024-12-31 23:59:59.999999'", 'yyyy/MM/dd HH:mm:ss.SSS') }}
  is: "'2024/12/31 23:59:59.999'"
- sql: >-
    {{ kettle_format_date("date '2024-02-05'", "EEE EEEE d MMM MMMM ''yy DDD, h 'o''clock' a, M H m s hh %") }}
  is: "'Mon Monday 5 Feb February ''24 036, 12 o''clock AM, 2 0 0 0 12 %'"
