about: Each run of a Job executor empties two staging tables, fills and cleans them, and reads them back. They keep the last run's rows, also on a night without runs.
sources:
  slice_staging_table_todo: {site: varchar(8)}
  slice_staging_table_readings: {site: varchar(8), sensor: varchar(8), reading: integer}
targets:
  slice_staging_table_stage: {sensor: varchar(8), reading: integer}
  slice_staging_table_scratch: {sensor: varchar(8)}
  slice_staging_table_sites: {site: varchar(8), readings: integer, highest: integer, sensors: integer}
runs:
- rows:
    slice_staging_table_todo: [[dam], [empty], [weir]]
    slice_staging_table_readings: [[dam, full, 5], [dam, half, 4], [dam, half, 1], [dam, odd, -1], [weir, half, 9], [weir, full, null], [pond, full, 1]]
- rows:
    slice_staging_table_todo: []
