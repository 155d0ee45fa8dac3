- sql: >-
    {{ kettle_working_days("date '2024-01-15'", "date '2024-01-05'") }}
  is: "7"
- sql: >-
    {{ kettle_working_days("date '2024-01-06'", "date '2024-01-09'") }}
  is: "-2"
- sql: >-
    {{ kettle_working_days("date '2024-01-07'", "date '2024-01-07'") }}
  is: "0"
- sql: >-
    {{ kettle_working_days("cast(null as date)", "date '2024-01-07'") }}
  is: "null"
