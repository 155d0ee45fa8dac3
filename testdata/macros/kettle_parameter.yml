- sql: >-
    {{ kettle_parameter('OWNER', "O'Neil", 'shop') }}
  is: "'O' || chr(39) || 'Neil'"
- sql: "{{ kettle_parameter('OWNER', '', 'shop') }}"
  is: "''"
