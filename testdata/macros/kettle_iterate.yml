- sql: >-
    {{ kettle_iterate('_n', 'cast(1 as bigint)', 10, '_n * 2') }}
  is: >-
    1024
- sql: >-
    {{ kettle_iterate('_n', 'cast(1 as bigint)', 0, '_n * 2') }}
  is: >-
    1
