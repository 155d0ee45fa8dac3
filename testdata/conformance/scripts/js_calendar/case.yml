about: "Calendars, locales, Java strings and the date functions that count working days."
sources:
  "js_calendar_in": {id: integer, day: date, at: timestamp, n: integer}
targets:
  "js_calendar_out": {id: integer, moved: timestamp, week_no: bigint, month_days: bigint, week_day: bigint, french: text, no_dashes: text, iso_length: bigint, iso_month: text, strictly: boolean, working: timestamp, next_working: timestamp, is_working: boolean, month_start: timestamp, day_no: bigint, stamp: text, is_earlier: boolean, is_before: boolean, hex: bigint}
runs:
  - rows:
      "js_calendar_in":
        - [1, "2024-01-31", "2024-01-31 10:20:30.12", 1]
        - [2, "2023-12-31", "2024-01-02 00:00:00", 5]
        - [3, "2024-08-03", "2024-03-09 23:59:59", 11]
        - [4, "2021-01-01", "2021-01-01 12:00:00", 0]
