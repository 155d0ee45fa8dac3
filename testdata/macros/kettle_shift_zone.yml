- sql: >-
    {{ kettle_shift_zone("timestamp '2024-07-01 12:00:00.123456'", 'UTC', 'Europe/Berlin') }}
  is: "timestamp '2024-07-01 14:00:00.123456'"
- sql: >-
    {{ kettle_shift_zone("date '2024-01-01'", 'America/New_York', 'UTC') }}
  is: "timestamp '2024-01-01 05:00:00'"
