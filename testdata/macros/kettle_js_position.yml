- sql: >-
    {{ kettle_js_position("split('a,,b', ',')", "'b'") }}
  is: "2"
- sql: >-
    {{ kettle_js_position("split('a,,b', ',')", "'c'") }}
  is: "-1"
