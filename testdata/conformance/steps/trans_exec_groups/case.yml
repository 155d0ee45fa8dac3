about: Transformation executors group their rows by a size, by a field and all at once. A null stays in the next group, and shifts the parameters of a short one.
sources:
  trans_exec_groups_parcels: {id: integer, depot: varchar(20), weight: integer}
targets:
  trans_exec_groups_pairs: {parcels: integer, grams: integer, depot: varchar(20), mode: varchar(20)}
  trans_exec_groups_depots: {parcels: integer, grams: integer, depot: varchar(20), mode: varchar(20)}
  trans_exec_groups_all: {parcels: integer, grams: integer, depot: varchar(20), mode: varchar(20)}
  trans_exec_groups_seen: {id: integer, depot: varchar(20), weight: integer}
  trans_exec_groups_runs: {ok: boolean, errors: integer, written: integer}
runs:
- rows:
    trans_exec_groups_parcels: [[1, Hull, 10], [2, Hull, 20], [3, null, 40], [4, York, 80], [5, Hull, null], [6, ' ', 160], [7, null, 320]]
- rows:
    trans_exec_groups_parcels: []
