about: "In compatibility mode a field is a Value, whose methods change it and whose text is padded."
sources:
  "js_compatible_methods_in": {id: integer, name: varchar(6), qty: integer, day: date}
targets:
  "js_compatible_methods_out": {id: integer, padded: text, shouted: text, tail: text, day_key: bigint, month_end: timestamp, is_big: boolean, doubled: text}
runs:
  - rows:
      "js_compatible_methods_in":
        - [1, " ab-c", 7, "2024-02-10"]
        - [2, "x", -3, "2023-12-31"]
        - [3, null, null, "2024-01-01"]
