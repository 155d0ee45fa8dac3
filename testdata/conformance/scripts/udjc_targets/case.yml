about: A class clears its fields, sends none, one or two rows for each that it takes, and chooses their targets.
sources:
  udjc_targets_in: {id: integer, code: varchar(40), qty: integer, day: date}
targets:
  udjc_targets_plain: {id: bigint, part: text}
  udjc_targets_split: {id: bigint, part: text}
runs:
  - rows:
      udjc_targets_in:
        - [1, "AB-12", 3, "2024-01-31"]
        - [2, null, null, "2024-02-29"]
        - [3, "de", -4, null]
        - [4, "de", 10, "2023-12-31"]
        - [5, "x-7 FR-3", 0, "2024-03-15"]
        - [6, "fr", 5, "2024-03-16"]
