about: "Batches in date order, with many rows for each member, change Insert, Update and Punch through fields in every combination; each row leaves with the key of its version."
sources:
  dim_mixed_batches_in: {line: integer, id: integer, a: varchar(5), b: varchar(5), c: varchar(5), as_of: date}
targets:
  dim_mixed_batches_cached: {tk: bigint, version: integer, date_from: timestamp, date_to: timestamp, id: integer, a: varchar(5), b: varchar(5), c: varchar(5), is_current: boolean}
  dim_mixed_batches_cached_keys: {line: integer, tk: bigint}
  dim_mixed_batches_undated: {tk: bigint, version: integer, date_from: timestamp, date_to: timestamp, id: integer, a: varchar(5), b: varchar(5), c: varchar(5), is_current: boolean}
  dim_mixed_batches_undated_keys: {line: integer, tk: bigint}
ignore:
  dim_mixed_batches_undated: [date_from, date_to]
runs:
  - rows:
      dim_mixed_batches_in:
        - [0, 1, a, x, q, 2024-01-01]
        - [1, 2, a, x, q, 2024-01-02]
        - [2, 2, b, x, q, 2024-01-02]
        - [3, 1, null, x, p, 2024-01-03]
        - [4, 1, b, x, q, 2024-01-03]
        - [5, 4, b, "", null, 2024-01-04]
        - [6, 3, a, "", p, 2024-01-04]
        - [7, 3, a, x, p, 2024-01-04]
        - [8, 3, null, "", null, 2024-01-04]
        - [9, 5, null, "", null, 2024-01-05]
        - [10, 1, b, x, q, 2024-01-06]
        - [11, 2, null, y, p, 2024-01-07]
  - rows:
      dim_mixed_batches_in:
        - [0, 1, a, "", p, 2024-01-08]
        - [1, 2, a, y, null, 2024-01-09]
        - [2, 3, a, x, null, 2024-01-10]
        - [3, 1, null, x, q, 2024-01-10]
        - [4, 3, a, "", p, 2024-01-11]
        - [5, 3, a, "", null, 2024-01-12]
        - [6, 3, a, "", p, 2024-01-12]
        - [7, 3, null, x, null, 2024-01-13]
        - [8, 2, b, y, p, 2024-01-14]
        - [9, 3, a, "", null, 2024-01-15]
        - [10, 3, a, x, p, 2024-01-15]
        - [11, 2, a, x, p, 2024-01-16]
  - rows:
      dim_mixed_batches_in:
        - [0, 2, a, y, p, 2024-01-16]
        - [1, 5, a, x, p, 2024-01-17]
        - [2, 1, a, y, q, 2024-01-18]
        - [3, 2, a, x, p, 2024-01-19]
        - [4, 1, a, x, p, 2024-01-20]
        - [5, 1, null, "", p, 2024-01-21]
        - [6, 3, a, x, q, 2024-01-21]
        - [7, 2, null, x, null, 2024-01-22]
        - [8, 1, b, y, q, 2024-01-23]
        - [9, 1, a, x, p, 2024-01-23]
        - [10, 2, a, x, q, 2024-01-23]
        - [11, 1, null, x, null, 2024-01-24]
