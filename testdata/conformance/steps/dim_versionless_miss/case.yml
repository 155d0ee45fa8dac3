about: A dimension that names no version column only finds keys, and fails the run on a new member.
sources:
  dim_versionless_miss_src: {id: integer}
  dim_versionless_miss_dim: {tk: bigint, date_from: timestamp, date_to: timestamp, id: integer}
targets:
  dim_versionless_miss_facts: {id: integer, tk: bigint}
runs:
- rows:
    dim_versionless_miss_dim:
    - [0, null, null, null]
    - [1, '1900-01-01 00:00:00', '2010-01-01 00:00:00', 1]
    - [2, '2010-01-01 00:00:00', '2199-12-31 23:59:59', 1]
    dim_versionless_miss_src:
    - [1]
    - [1]
- rows:
    dim_versionless_miss_src:
    - [1]
    - [7]
  fails: The member 7 cannot be added.
