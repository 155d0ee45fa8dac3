about: MERGE, ON CONFLICT and DELETE USING in PostgreSQL; an UPDATE FROM changes twin rows of a table that has no key.
entry: main.kjb
sources:
  "job_sql_merge_feed": {id: integer primary key, label: varchar(12), qty: "numeric(6,2)"}
targets:
  "job_sql_merge_stock": {id: integer primary key, label: varchar(12), qty: integer, origin: varchar(8) default 'feed'}
  "job_sql_merge_totals": {id: integer primary key, label: varchar(12), qty: "numeric(8,1)"}
  "job_sql_merge_twins": {id: integer, label: varchar(12), seen: date}
runs:
  - rows:
      "job_sql_merge_feed": [[1, bolt, 2.5], [2, nut, 0], [3, null, null], [5, pin, 1.25], [6, gone, 0]]
      "job_sql_merge_stock": [[1, old, 10, shelf], [2, nut, 4, shelf], [3, cog, 7, shelf], [4, rod, 1, shelf]]
      "job_sql_merge_totals": [[1, first, 1.0], [3, third, 3.0]]
      "job_sql_merge_twins": [[1, a, null], [1, a, null], [null, b, null], [2, c, null], [4, d, 2020-01-01]]
  - rows:
      "job_sql_merge_feed": [[4, rod, 0], [5, pins, 3.5], [7, cap, 9]]
