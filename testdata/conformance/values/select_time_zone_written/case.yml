about: "A Date whose format has a time zone reaches the database as that zone's wall clock. A Timestamp does not."
sources:
  "select_time_zone_written_in": {id: integer, moment: timestamp, spelled: text}
targets:
  "select_time_zone_written_out": {id: integer, as_date: timestamp, day: date, as_timestamp: timestamp, parsed: timestamp}
runs:
  - rows:
      "select_time_zone_written_in":
        - [1, "2024-02-29 20:05:09.120", "2024-02-29 20:05"]
        - [2, "2023-07-01 03:00:00", "2023-07-01 03:00"]
        - [3, null, null]
