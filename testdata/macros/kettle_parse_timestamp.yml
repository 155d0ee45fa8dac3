- sql: >-
    {{ kettle_parse_timestamp("'2024-02-30 01:02:03.123456'") }}
  is: "timestamp '2024-03-01 01:02:03.123456'"
- sql: >-
    {{ kettle_parse_timestamp("'2024-2-3 01:02:03'", 'dd/MM/yyyy') }}
  is: "timestamp '2024-02-03 01:02:03'"
- sql: >-
    {{ kettle_parse_timestamp("'2024/02/03 01:02:03.5'") }}
  is: "timestamp '2024-02-03 01:02:03.5'"
- sql: >-
    {{ kettle_parse_timestamp("'2024-02-03'") }}
  fails: "cannot read"
- sql: "{{ kettle_parse_timestamp(\"'2024-03-01 10:00:00.1234567'\") }}"
  fails: has nanoseconds
- sql: "{{ kettle_parse_timestamp(\"'2024/03/01 10:00:00.123456001'\") }}"
  fails: has nanoseconds
- sql: "{{ kettle_parse_timestamp(\"'2024/03/01 10:00:00.123456000'\") }}"
  is: "timestamp '2024-03-01 10:00:00.123456'"
