about: "In lookup mode a miss gives key 0 and null fields, an open end is never found, and a preloaded cache converts the key and finds a version with no start."
sources:
  dim_lookup_fields_in: {line: integer, id: integer, text: varchar(5), at: timestamp}
  dim_lookup_fields_dim: {tk: bigint, version: integer, date_from: timestamp, date_to: timestamp, id: integer, tier: varchar(10)}
targets:
  dim_lookup_fields_out: {line: integer, asked: bigint, tier: varchar(10), today: bigint}
  dim_lookup_fields_preloaded: {line: integer, tk: bigint, tier: varchar(10)}
runs:
  - rows:
      dim_lookup_fields_in:
        - [1, 1, "1", 2023-12-31 23:59:59]
        - [2, 1, "1", 2024-01-01 00:00:00]
        - [3, 2, "2", 2024-01-01 00:00:00]
        - [4, 3, "3", 2024-01-01 00:00:00]
        - [5, null, null, 2024-01-01 00:00:00]
        - [6, 0, "0", 2024-01-01 00:00:00]
      dim_lookup_fields_dim:
        - [0, 1, null, null, null, unknown]
        - [1, 1, 1900-01-01 00:00:00, 2024-01-01 00:00:00, 1, bronze]
        - [2, 2, 2024-01-01 00:00:00, 2199-12-31 23:59:59, 1, gold]
        - [3, 1, null, 2199-12-31 23:59:59, 2, open]
        - [4, 1, 1900-01-01 00:00:00, null, 3, endless]
        - [5, 1, 1900-01-01 00:00:00, 2199-12-31 23:59:59, 4, last]
        - [6, 1, 1900-01-01 00:00:00, 2199-12-31 23:59:59, 5, last]
