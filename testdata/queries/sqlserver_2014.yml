# Not recorded: the rows are stated from "Breaking changes to Database Engine features in SQL Server 2016".
dialect: sqlserver
ddl: |
  ALTER DATABASE [shop] SET COMPATIBILITY_LEVEL = 120
  GO
  create table t (id int primary key, at datetime);
tables:
  t:
    - [1, "2007-10-30 12:15:32.123"]
queries:
  datetime_as_datetime2:
    sql: |-
      SELECT CAST(at AS datetime2), CAST(at AS datetime2(3)), IIF(at = CAST('2007-10-30 12:15:32.123' AS datetime2(3)), 1, 0),
        IIF(at > CAST('2007-10-30 12:15:32.123' AS datetime2), 1, 0), IIF(at = '2007-10-30 12:15:32.123', 1, 0),
        COALESCE(at, CAST(at AS datetime2(4))), DATEPART(microsecond, at) FROM t WHERE id = 1
    rows:
      - "2007-10-30 12:15:32.123000 | 2007-10-30 12:15:32.123000 | 1 | 0 | 1 | 2007-10-30 12:15:32.123000 | 123000"
