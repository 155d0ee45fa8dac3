- sql: >-
    {{ kettle_js_timestamp_text("date '2024-02-29'") }}
  is: "'2024-02-29 00:00:00.0'"
- sql: >-
    {{ kettle_js_timestamp_text("timestamp '2024-02-29 10:20:30.120'") }}
  is: "'2024-02-29 10:20:30.12'"
