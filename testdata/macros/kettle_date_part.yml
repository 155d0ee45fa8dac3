- sql: >-
    {{ kettle_date_part("date '2024-12-29'", 'day_of_week') }}
  is: "1"
- sql: >-
    {{ kettle_date_part("date '2024-12-29'", 'iso_day_of_week') }}
  is: "7"
- sql: >-
    {{ kettle_date_part("date '2024-12-29'", 'week') }}
  is: "1"
- sql: >-
    {{ kettle_date_part("date '2024-12-29'", 'week_year') }}
  is: "2025"
- sql: >-
    {{ kettle_date_part("date '2022-12-31'", 'week') }}
  is: "53"
- sql: >-
    {{ kettle_date_part("date '2021-01-03'", 'iso_week') }}
  is: "53"
- sql: >-
    {{ kettle_date_part("date '2021-01-03'", 'iso_week_year') }}
  is: "2020"
- sql: >-
    {{ kettle_date_part("date '2024-12-31'", 'day_of_year') }}
  is: "366"
- sql: >-
    {{ kettle_date_part("timestamp '1960-01-01 00:00:59.012345'", 'microsecond') }}
  is: "12345"
