about: A job restarts a serial column's sequence, sets another from the highest id, and makes one that counts down for a statement that runs for each row.
entry: main.kjb
sources:
  seq_set_by_job_src: {code: varchar(8), town: varchar(20), homes: integer}
targets:
  seq_set_by_job_fresh: {id: serial, code: varchar(8)}
  seq_set_by_job_kept: {id: serial, code: varchar(8)}
  seq_set_by_job_down: {place: bigint, code: varchar(8)}
runs:
- rows:
    seq_set_by_job_src: [[b, Bergen, 20], [a, Oslo, 10], [c, null, null]]
- rows:
    seq_set_by_job_src: [[d, Oslo, 5], [a, Molde, 30]]
