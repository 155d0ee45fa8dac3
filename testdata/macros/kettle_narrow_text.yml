- sql: "{{ kettle_narrow_text(\"'aé！'\") }}"
  is: "'aé！'"
- sql: "{{ kettle_narrow_text(\"'a😀'\") }}"
  fails: its halves
- sql: "{{ kettle_narrow_text(\"cast(null as varchar)\") }}"
  is: "null"
