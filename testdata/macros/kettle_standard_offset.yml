# The results are those of Java's TimeZone.getRawOffset.
- sql: "{{ kettle_standard_offset(\"Europe/Berlin\") }}"
  is: "3600000"
- sql: "{{ kettle_standard_offset(\"America/Sao_Paulo\") }}"
  is: "-10800000"
- sql: "{{ kettle_standard_offset(\"Australia/Sydney\") }}"
  is: "36000000"
- sql: "{{ kettle_standard_offset(\"Etc/GMT+3\") }}"
  is: "-10800000"
