about: Views follow the rows that the job loads, within one script, under a Database lookup, and where the job itself makes one.
entry: main.kjb
database: mysql
definitions:
- CREATE ALGORITHM=MERGE SQL SECURITY INVOKER VIEW view_over_loads_totals (town, total) AS SELECT town, sum(homes) FROM view_over_loads_all GROUP BY town
sources:
  view_over_loads_src: {code: varchar(8), town: varchar(20), homes: integer}
targets:
  view_over_loads_all: {code: varchar(8), town: varchar(20), homes: int}
  view_over_loads_seen: {stage: varchar(8), towns: int}
  view_over_loads_out: {code: varchar(8), total: int}
runs:
- rows:
    view_over_loads_src: [[b, Bergen, 20], [a, Oslo, 10], [c, null, null]]
- rows:
    view_over_loads_src: [[d, Oslo, 5], [a, Molde, 30]]
