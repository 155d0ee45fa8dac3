- sql: >-
    {{ kettle_repeat('3', "cast('>' as varchar)", '_state || cast(_turn as varchar)') }}
  is: "'>123'"
- sql: >-
    {{ kettle_repeat('0', "cast('>' as varchar)", '_state || cast(_turn as varchar)') }}
  is: "'>'"
