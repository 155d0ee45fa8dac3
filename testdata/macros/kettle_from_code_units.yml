- sql: "{{ kettle_from_code_units(kettle_code_units(\"'😀a😀🌍'\")) }}"
  is: "'😀a😀🌍'"
- sql: "{{ kettle_from_code_units(\"'a😀'\") }}"
  fails: in half
- sql: "{{ kettle_from_code_units(\"'😀'\") }}"
  fails: in half
- sql: "{{ kettle_from_code_units(\"chr(65535) || 'a'\") }}"
  fails: in half
- sql: "{{ kettle_from_code_units(\"'a' || chr(65535)\") }}"
  fails: in half
- sql: "{{ kettle_from_code_units(\"cast(null as varchar)\") }}"
  is: "null"
