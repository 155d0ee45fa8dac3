about: A dimension with no version column can overwrite and punch through. A change that needs a new version fails the run.
database: mysql
sources:
  dim_versionless_updates_src: {id: integer, label: varchar(20), colour: varchar(20), size: integer}
targets:
  dim_versionless_updates_dim: {tk: bigint, date_from: datetime, date_to: datetime, id: integer, label: varchar(20), colour: varchar(20), size: integer}
  dim_versionless_updates_facts: {id: integer, tk: bigint}
runs:
- rows:
    dim_versionless_updates_dim:
    - [0, null, null, null, null, null, null]
    - [1, '1900-01-01 00:00:00', '2010-01-01 00:00:00', 1, cub, red, 1]
    - [2, '2010-01-01 00:00:00', '2199-12-31 23:59:59', 1, fox, red, 2]
    - [3, '1900-01-01 00:00:00', '2199-12-31 23:59:59', 2, owl, grey, 3]
    dim_versionless_updates_src:
    - [1, fox, brown, 2]
    - [2, owl, grey, 4]
    - [2, owl, grey, 5]
- rows:
    dim_versionless_updates_src:
    - [2, barn owl, grey, 5]
  fails: The new version cannot be numbered.
