about: A script behind a Blocking step runs once, after the load, and not at all on a night with no rows. It finds its tables by a search path.
entry: main.kjb
sources:
  script_behind_blocking_src: {code: varchar(8), town: varchar(20), homes: integer}
targets:
  script_behind_blocking_stage: {code: varchar(8), homes: integer}
  script_behind_blocking_kept: {code: varchar(8), homes: integer, note: varchar(8)}
runs:
- rows:
    script_behind_blocking_src: [[b, Bergen, 20], [a, Oslo, 10], [c, null, null]]
- rows:
    script_behind_blocking_src: []
- rows:
    script_behind_blocking_src: [[d, Oslo, 5], [a, Molde, 30]]
