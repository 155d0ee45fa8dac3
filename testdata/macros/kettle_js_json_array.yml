- sql: >-
    {{ kettle_js_json_array("array['a', '']") }}
  is: >-
    '["a",""]'
