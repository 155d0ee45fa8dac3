- sql: >-
    {{ kettle_date_diff("timestamp '2024-01-02 01:00:00'", "timestamp '2024-01-01 23:00:00'") }}
  is: "0"
- sql: >-
    {{ kettle_date_diff("date '2024-01-01'", "timestamp '2024-01-01 02:59:00'", 'hour') }}
  is: "-2"
- sql: "{{ kettle_date_diff(\"date '2024-01-01'\", \"date '0001-01-01'\", julian=true) }}"
  is: "738887"
