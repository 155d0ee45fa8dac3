about: A class sets itself up on the first row, indexes the row array, uses a map, a matcher, a calendar, a switch and a loop, carries a total and a value, and throws.
sources:
  udjc_members_in: {id: integer, code: varchar(40), qty: integer, day: date}
targets:
  udjc_members_out: {id: integer, code: text, running: bigint, last_code: text, country: text, digits: text, band: text, due: timestamp, stars: text, line_no: bigint}
runs:
  - rows:
      udjc_members_in:
        - [1, "AB-12", 3, "2024-01-31"]
        - [2, null, null, "2024-02-29"]
        - [3, "de", -4, null]
        - [4, "de", 10, "2023-12-31"]
        - [5, "x-7 FR-3", 0, "2024-03-15"]
        - [6, "fr", 5, "2024-03-16"]
  - rows:
      udjc_members_in:
        - [7, "de", 1001, null]
    fails: The class throws.
