- sql: >-
    {{ kettle_json_has_value("array['null', '1']") }}
  is: >-
    true
- sql: >-
    {{ kettle_json_has_value("array['null']") }}
  is: >-
    false
