about: "The date functions that count, shift and take apart dates and timestamps."
sources:
  calc_every_date_in: {"id": "integer", "t": "timestamp", "d": "date", "n": "numeric(6,1)", "clock": "varchar(200)"}
targets:
  calc_every_date_out: {"id": "integer", "quarter_of_date": "bigint", "day_of_year": "bigint", "day_of_week": "bigint", "week_of_year": "bigint", "week_of_year_iso8601": "bigint", "year_of_date_iso8601": "bigint", "hour_of_day": "bigint", "minute_of_hour": "bigint", "second_of_minute": "bigint", "add_days": "timestamp", "add_months": "timestamp", "add_hours": "timestamp", "add_minutes": "timestamp", "add_seconds": "timestamp", "date_diff": "bigint", "date_diff_hr": "bigint", "date_diff_mn": "bigint", "date_diff_sec": "bigint", "date_diff_msec": "bigint", "date_working_diff": "bigint", "subtract": "bigint", "with_time": "timestamp", "midnight": "timestamp", "stamp": "timestamp", "printed": "varchar(200)", "padded": "bigint", "label": "varchar(200)"}
runs:
  - rows:
      calc_every_date_in:
        - [1, "2024-01-31 23:59:59.999999", "2024-01-05", "1.5", "01:02:03"]
        - [2, "1969-12-31 12:00:00.5", "1970-01-10", "-13.5", ""]
        - [3, "2021-01-03 06:07:08", "2021-01-03", "0", null]
        - [4, "2024-03-02 00:00:00", "2023-12-31", "100", "23:59:59"]
