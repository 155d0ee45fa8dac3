- sql: >-
    {{ kettle_now() }} between timestamp '2025-01-01 00:00:00' and localtimestamp
  is: "true"
- sql: >-
    {{ kettle_now('Asia/Tokyo') }} = {{ kettle_now() }} + interval '9' hour
  is: "true"
