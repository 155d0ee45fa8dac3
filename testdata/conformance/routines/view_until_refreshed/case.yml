about: A materialized view that the job makes keeps its rows while its table changes, until it is refreshed.
entry: main.kjb
sources:
  view_until_refreshed_src: {code: varchar(8), town: varchar(20), homes: integer}
targets:
  view_until_refreshed_all: {code: varchar(8), homes: integer}
  view_until_refreshed_seen: {stage: varchar(8), total: bigint}
runs:
- rows:
    view_until_refreshed_src: [[b, Bergen, 20], [a, Oslo, 10], [c, null, null]]
- rows:
    view_until_refreshed_src: [[d, Oslo, 5], [a, Molde, 30]]
