- sql: >-
    {{ kettle_let('n', '1 + 2', 'n * n') }}
  is: "9"
- sql: >-
    {{ kettle_let('n', 'cast(null as integer)', 'coalesce(n, 7)') }}
  is: "7"
