about: A Data grid lists statements that run in their order, and another names the table and the column of each query.
entry: main.kjb
sources:
  dynamic_sql_listed_a: {id: integer}
  dynamic_sql_listed_b: {n: integer}
targets:
  dynamic_sql_listed_copy: {id: integer}
  dynamic_sql_listed_out: {col: varchar(8), found: integer, highest: integer}
runs:
- rows:
    dynamic_sql_listed_copy: [[9]]
    dynamic_sql_listed_a: [[1], [2], [3]]
    dynamic_sql_listed_b: [[null], [5]]
