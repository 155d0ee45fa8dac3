- sql: "{{ kettle_js_total(\"9007199254740992\") }}"
  is: "9007199254740992"
- sql: "{{ kettle_js_total(\"-9007199254740993\") }}"
  fails: running total
- sql: "{{ kettle_js_total(\"cast(null as bigint)\") }}"
  is: "null"
