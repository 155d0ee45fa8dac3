- sql: "{{ kettle_piece(\"split('a,b', ',')\", \"1\") }}"
  is: "'b'"
- sql: "{{ kettle_piece(\"split('a,b', ',')\", \"2\") }}"
  is: "null"
