about: DATEDIF adds one month at a time, dates are numbers of days in arithmetic, a Timestamp is text, and the text functions count from 1.
sources:
  formula_calendar_in: {id: integer, a: date, b: date, ts: timestamp, s: varchar(40), iso: varchar(20)}
targets:
  formula_calendar_out: {id: integer, dif: text, span: bigint, apart: bigint, serial: double precision, next_year: bigint, month_end: timestamp, rolled: timestamp, week: text, read_at: timestamp, read_day: timestamp, clock: bigint, hours: double precision, later: boolean, after_text: boolean, stamp: text, shown: text, past: boolean, squeezed: text, proper: text, cut: text, dash: bigint, letter: bigint, swapped: text, padded: text, tests: text}
runs:
  - rows:
      formula_calendar_in:
        - [1, "2023-01-31", "2023-03-28", "2024-01-05 10:20:30", " o'neil  mcDONALD ", "2024-02-29"]
        - [2, "2020-02-29", "2024-02-28", "2023-12-31 23:59:59", "a-b-c", "2024-03-01 13:14:15"]
        - [3, "2024-06-01", "2020-06-02", null, "", null]
        - [4, null, "2024-01-01", "2024-01-01 00:00:00", null, "1999-12-31"]
        - [5, "2023-08-31", "2025-03-28", "2024-06-01 00:00:01", "Été-x", "2024-01-07"]
        - [6, "2023-12-30", "2024-02-29", "2024-06-01 00:00:01", "X", "2024-01-08 00:00:00"]
        - [7, "2024-03-31", "2024-03-31", "2024-06-01 00:00:01", "ab", "2024-01-08"]
