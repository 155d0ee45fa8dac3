- sql: >-
    {{ kettle_js_element("split('a,,b', ',')", 2) }}
  is: "'b'"
- sql: >-
    {{ kettle_js_element("split('a,,b', ',')", 1) }}
  is: "''"
- sql: >-
    {{ kettle_js_element("split('a,,b', ',')", 3) }}
  is: "null"
- sql: >-
    {{ kettle_js_element("split('a,,b', ',')", -1) }}
  is: "null"
