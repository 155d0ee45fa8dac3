about: "A value that its column rounds or pads never equals the stored one, so it makes a version in every run; within a run the cache remembers the unrounded value of a new version, but not of a new member. Null keys never match."
sources:
  dim_rounded_values_in: {line: integer, id: integer, rate: "numeric(8,3)", grade: varchar(3), as_of: date, starts: date}
targets:
  dim_rounded_values_cached: {tk: bigint, version: integer, date_from: timestamp, date_to: timestamp, id: integer, rate: "numeric(8,2)"}
  dim_rounded_values_uncached: {tk: bigint, version: integer, date_from: timestamp, date_to: timestamp, id: integer, rate: "numeric(8,2)"}
  dim_rounded_values_padded: {tk: bigint, version: integer, date_from: timestamp, date_to: timestamp, id: integer, grade: char(3)}
  dim_rounded_values_dated: {tk: bigint, version: integer, date_from: timestamp, date_to: timestamp, id: integer, grade: varchar(3), is_current: char(1)}
runs:
  - rows:
      dim_rounded_values_in:
        - [1, 1, 1.006, a, 2024-01-10, 2024-01-01]
        - [2, 1, 1.006, a, 2024-01-11, 2024-01-02]
        - [3, 1, 1.006, b, 2024-01-12, 2024-01-03]
        - [4, null, 2, abc, 2024-01-13, null]
        - [5, null, 2, abc, 2024-01-14, null]
        - [6, 2, 2.5, abc, 2024-01-15, null]
  - rows:
      dim_rounded_values_in:
        - [7, 1, 1.006, b, 2024-02-01, 2024-01-20]
        - [8, 2, 2.5, xyz, 2024-02-02, 2024-01-21]
