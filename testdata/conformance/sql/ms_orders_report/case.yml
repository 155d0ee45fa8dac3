about: SQL Server divides and averages whole numbers to whole numbers, counts boundaries in DATEDIFF, and gives ISNULL the type of its first argument.
database: sqlserver
stated_from: Transact-SQL reference, "/ (Division)", "AVG", "DATEDIFF", "ISNULL", "LEN", "CAST and CONVERT" (style 112) and "+ (String concatenation)"
sources:
  "ms_orders_report_orders": {id: int primary key, code: varchar(3), qty: int, placed: datetime, shipped: datetime}
targets:
  "ms_orders_report_out": {id: int, code: varchar(10), tag: varchar(10), size: int, pairs: int, mean: int, years: int, day_key: varchar(8)}
runs:
  - rows:
      "ms_orders_report_orders":
        - [1, "ab ", 7, "2005-12-31 23:59:59", "2006-01-01 00:00:00"]
        - [2, null, -7, "2006-01-01 00:00:00", "2006-12-31 12:00:00"]
        - [3, x, 5, "2007-10-30 12:15:32", null]
