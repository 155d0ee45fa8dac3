# The results are Rhino's.
- sql: "{{ kettle_js_existing_time(\"timestamp '2018-11-04 00:00:00'\", \"America/Sao_Paulo\") }}"
  is: "timestamp '2018-11-03 23:00:00'"
- sql: "{{ kettle_js_existing_time(\"timestamp '2024-03-31 02:30:00'\", \"Europe/Berlin\") }}"
  is: "timestamp '2024-03-31 01:30:00'"
- sql: "{{ kettle_js_existing_time(\"timestamp '2024-03-31 03:00:00'\", \"Europe/Berlin\") }}"
  is: "timestamp '2024-03-31 03:00:00'"
