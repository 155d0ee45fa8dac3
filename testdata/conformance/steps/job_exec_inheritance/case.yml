about: What the children of executors and of a mapping see of their caller's variables, with inheritance on and off.
entry: main.kjb
targets:
  job_exec_inheritance_out: {who: varchar(20), declared: varchar(20), other: varchar(20), listed: varchar(20)}
runs:
- rows: {}
