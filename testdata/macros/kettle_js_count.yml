- sql: >-
    {{ kettle_js_count("split('a,,b', ',')") }}
  is: "3"
