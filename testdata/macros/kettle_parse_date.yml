- sql: >-
    {{ kettle_parse_date("'2024-2-9 and more'", "yyyy-MM-dd") }}
  is: "timestamp '2024-02-09 00:00:00'"
- sql: >-
    {{ kettle_parse_date("'20240229'", "yyyyMMdd") }}
  is: "timestamp '2024-02-29 00:00:00'"
- sql: >-
    {{ kettle_parse_date("'2024'", "yyyyMMdd", or_null=true) }}
  is: "null"
- sql: >-
    {{ kettle_parse_date("'2023-02-29'", "yyyy-MM-dd") }}
  fails: "cannot read [2023-02-29]"
- sql: >-
    {{ kettle_parse_date("'2023-14-32'", "yyyy-MM-dd", lenient=true) }}
  is: "timestamp '2024-03-03 00:00:00'"
- sql: >-
    {{ kettle_parse_date("'2024-01-05'", "yyyyMMdd", lenient=true) }}
  is: "timestamp '2023-12-01 00:00:00'"
- sql: >-
    {{ kettle_parse_date("'05/07/2024'", "dd/mm/yyyy") }}
  is: "timestamp '2024-01-05 00:07:00'"
- sql: >-
    {{ kettle_parse_date("'5 SEPTEMBER 99 12:05 am'", "d MMM yy h:mm a") }}
  is: "timestamp '1999-09-05 00:05:00'"
- sql: >-
    {{ kettle_parse_date("'1/2/24'", "d/M/yy") }}
  is: "timestamp '2024-02-01 00:00:00'"
- sql: >-
    {{ kettle_parse_date("'Tue, 1 Jan 2024'", "EEE, d MMM yyyy", or_null=true) }}
  is: "null"
- sql: >-
    {{ kettle_parse_date("'Mon, 1 Jan 2024 00:30 -0130'", "EEE, d MMM yyyy HH:mm Z") }}
  is: "timestamp '2024-01-01 02:00:00'"
- sql: >-
    {{ kettle_parse_date("'2024-01-01T00:00:00.5+02:00'", "yyyy-MM-dd'T'HH:mm:ss.SSSXXX") }}
  is: "timestamp '2023-12-31 22:00:00.005'"
- sql: >-
    {{ kettle_parse_date("'2024-01-01T00:00:00Z'", "yyyy-MM-dd'T'HH:mm:ssX") }}
  is: "timestamp '2024-01-01 00:00:00'"
- sql: >-
    {{ kettle_parse_date("'2024366'", "yyyyDDD") }}
  is: "timestamp '2024-12-31 00:00:00'"
- sql: >-
    {{ kettle_parse_date("'10:20:30.5'", "HH:mm:ss.nnnnnn") }}
  is: "timestamp '1970-01-01 10:20:30.5'"
- sql: >-
    {{ kettle_parse_date("''", "yyyy") }}
  is: "null"
- sql: >-
    {{ kettle_parse_date("'2018-11-04'", 'yyyy-MM-dd', lenient=false, time_zone='America/Sao_Paulo') }}
  is: "timestamp '2018-11-04 01:00:00'"
- sql: >-
    {{ kettle_parse_date("'2018-11-04'", 'yyyy-MM-dd', lenient=true, time_zone='America/Sao_Paulo') }}
  is: "timestamp '2018-11-04 01:00:00'"
- sql: >-
    {{ kettle_parse_date("'2024-03-31 02:30'", 'yyyy-MM-dd HH:mm', lenient=false, time_zone='Europe/Berlin') }}
  fails: Kettle cannot read
- sql: >-
    {{ kettle_parse_date("'2024-03-31 02:30'", 'yyyy-MM-dd HH:mm', lenient=true, time_zone='Europe/Berlin') }}
  is: "timestamp '2024-03-31 03:30:00'"
- sql: >-
    {{ kettle_parse_date("'2024-10-27 02:30'", 'yyyy-MM-dd HH:mm', lenient=false, time_zone='Europe/Berlin') }}
  is: "timestamp '2024-10-27 02:30:00'"
- sql: >-
    {{ kettle_parse_date("'2024-10-27 02:30'", 'yyyy-MM-dd HH:mm', lenient=true, time_zone='Europe/Berlin') }}
  is: "timestamp '2024-10-27 02:30:00'"
# Java's calendar is the Julian before 15 October 1582.
- sql: "{{ kettle_parse_date(\"'Sat 0001-01-01'\", mask='EEE yyyy-MM-dd') }}"
  is: "timestamp '0001-01-01 00:00:00'"
- sql: "{{ kettle_parse_date(\"'1000-03-01'\", mask='yyyy-MM-dd') }}"
  is: "timestamp '1000-03-01 00:00:00'"
- sql: "{{ kettle_parse_date(\"'1500-02-29'\", mask='yyyy-MM-dd', or_null=true) }}"
  fails: Julian calendar
- sql: "{{ kettle_parse_date(\"'1582-10-10'\", mask='yyyy-MM-dd', lenient=true) }}"
  fails: Julian calendar
