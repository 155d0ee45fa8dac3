about: Statements with nothing between them; SELECT INTO, an UPDATE of an alias, and a MERGE that deletes what the source lacks. A decimal is cut when it is stored in an int.
entry: main.kjb
database: sqlserver
stated_from: Transact-SQL reference, "MERGE", "UPDATE" (the FROM clause), "SELECT - INTO clause" and "CAST and CONVERT" (truncating and rounding results)
sources:
  "ms_statements_feed": {id: int primary key, qty: "decimal(6,2)"}
targets:
  "ms_statements_stock": {id: int primary key, qty: int, note: varchar(8)}
runs:
  - rows:
      "ms_statements_feed": [[1, 2.75], [3, 4], [4, 0]]
      "ms_statements_stock": [[1, 10, old], [2, 20, old], [4, 40, old]]
