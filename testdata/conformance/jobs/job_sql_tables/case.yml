about: Tables that a script file drops, creates and fills; a serial column restarts, and Truncate tables empties a table.
entry: main.kjb
sources:
  "job_sql_tables_sales": {id: integer primary key, city: varchar(12), amount: "numeric(8,2)"}
targets:
  "job_sql_tables_ranking": {place: integer, city: varchar(12), total: "numeric(10,1)", note: varchar(8)}
  "job_sql_tables_log": {id: serial, note: varchar(8), cities: integer}
  "job_sql_tables_spare": {id: integer}
runs:
  - rows:
      "job_sql_tables_sales": [[1, Oslo, 10.25], [2, Rome, 4.5], [3, Oslo, 1.0], [4, null, 20]]
      "job_sql_tables_spare": [[1]]
  - rows:
      "job_sql_tables_sales": [[5, Lima, 3]]
