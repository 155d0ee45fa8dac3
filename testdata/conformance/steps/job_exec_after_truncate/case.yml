about: A script empties the table before a Job executor fills it from its groups of rows, and a second executor waits for that and counts them.
database: mysql
sources:
  job_exec_after_truncate_source: {id: int}
targets:
  job_exec_after_truncate_items: {id: int}
  job_exec_after_truncate_totals: {items: int, last_id: int}
runs:
- rows:
    job_exec_after_truncate_source: [[1], [2], [3]]
- rows:
    job_exec_after_truncate_source: []
