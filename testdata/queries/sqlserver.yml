# Not recorded: the rows are stated from the Transact-SQL reference, on the page of each function, and on "CAST and CONVERT"
# and "Precision, scale, and length".
dialect: sqlserver
ddl: |
  create table t (id int primary key, i int, m decimal(8,2), cash money, flag bit, name varchar(8), code char(4), at datetime, day date);
  GO
  create function dbo.short_name (@id int, @width int = 2) returns varchar(4) as
  begin
    declare @name varchar(8) = 'nobody';
    select @name = name from t where id = @id;
    if @name is null return '?';
    set @name = left(@name, @width) + '...';
    return @name;
  end
  GO
  create function dbo.lower_ids (@id int) returns table as return (select id from t where id < @id)
  GO
tables:
  t:
    - [1, 7, 10.65, 3.5, 1, Ann, ab, "2007-10-30 12:15:32.123", 2006-08-31]
    - [2, -7, -10.65, null, 0, "ann ", null, "2006-01-01 00:00:00", 2005-12-31]
    - [3, null, null, null, null, null, cd, null, null]
queries:
  replace_in_any_case:
    sql: |-
      SELECT id, REPLACE('xANNx.ann', name, '$1\'), REPLACE('a.b', SUBSTRING('.', id, 1), '-') FROM t WHERE id <> 2
    rows:
      - "1 | 'x$1\\x.$1\\' | 'a-b'"
      - "3 | null | 'a.b'"
  # From "CREATE FUNCTION" and "SELECT @local_variable": no row leaves a variable as it is, and a text is cut to fit.
  stored_functions:
    sql: |-
      SELECT t.id, dbo.short_name(t.id * t.id, 2), dbo.short_name(t.id, 1), l.id FROM t OUTER APPLY dbo.lower_ids(t.id) l
    rows:
      - "1 | 'An..' | 'A...' | null"
      - "2 | 'no..' | 'a...' | 1"
      - "3 | 'no..' | '?' | 1"
      - "3 | 'no..' | '?' | 2"
  recursive_calendar:
    sql: |-
      WITH days AS (SELECT day AS d FROM t WHERE id = 2 UNION ALL SELECT DATEADD(day, 1, d) FROM days WHERE d < '2006-12-31')
      SELECT COUNT(*), MAX(d) FROM days OPTION (MAXRECURSION 0)
    rows:
      - "366 | 2006-12-31"
  top_and_hints:
    sql: |-
      SELECT TOP (2) [key] = t.[id], name AS 'who' FROM shop..t WITH (NOLOCK) ORDER BY i
    rows:
      - "3 | null"
      - "2 | 'ann '"
  offset_fetch:
    sql: |-
      SELECT id FROM dbo.t ORDER BY i DESC OFFSET 1 ROWS FETCH NEXT 1 ROWS ONLY
    rows:
      - "2"
  apply:
    sql: |-
      SELECT a.id, b.id AS lower_id FROM t a OUTER APPLY (SELECT TOP 1 id FROM t WHERE t.flag = a.flag ORDER BY id) b
    rows:
      - "1 | 1"
      - "2 | 2"
      - "3 | null"
  numbers:
    sql: |-
      SELECT i / 2, i % 2, CAST(m AS int), ROUND(m, 1), ROUND(m, 1, 1), m / 3, i / 3.0, CAST(ROUND(m, 0) AS varchar), ISNULL(i, 0.9), '1' + i, POWER(i, 2), IIF(flag = 1, 'y', 'n') FROM t
    rows:
      - "3 | 1 | 10 | 10.7 | 10.6 | 3.55 | 2.333333 | '11.00' | 7 | 8 | 49 | 'y'"
      - "-3 | -1 | -10 | -10.7 | -10.6 | -3.55 | -2.333333 | '-11.00' | -7 | -6 | 49 | 'n'"
      - "null | null | null | null | null | null | null | null | 0 | null | null | 'n'"
  averages:
    sql: |-
      SELECT AVG(id * id), AVG(m + 1), SUM(id) / 4, COUNT(DISTINCT name), STRING_AGG(code, ',') WITHIN GROUP (ORDER BY id DESC) FROM t
    rows:
      - "4 | 1 | 1 | 1 | 'cd  ,ab  '"
  rounding_examples:
    sql: |-
      SELECT ROUND(748.58, -1), ROUND(123.4545, 2), ROUND(150.75, 0, 1), CAST(10.6496 AS int), CAST(10.6496 AS numeric), CEILING(-123.45), CAST(25 AS char(1)), CAST('' AS int), STR(123.45, 6)
    rows:
      - "750 | 123.45 | 150 | 10 | 11 | -123 | '*' | 0 | '   123'"
  text:
    sql: |-
      SELECT name + '|' + code, CONCAT(name, code, i), LEN(name), LTRIM(RTRIM(code)), ISNULL(name, 'nobody at all'), CASE WHEN name = 'ANN' THEN 1 ELSE 0 END, CONVERT(varchar, cash) FROM t
    rows:
      - "'Ann|ab  ' | 'Annab  7' | 3 | 'ab' | 'Ann' | 1 | '3.50'"
      - "null | 'ann -7' | 3 | null | 'ann ' | 1 | null"
      - "null | 'cd  ' | null | 'cd' | 'nobody a' | 0 | null"
  text_examples:
    sql: |-
      SELECT SUBSTRING('abcdef', 2, 3), SUBSTRING('abcdef', 0, 3), LEFT('abcdefg', 2), RIGHT('abcdefg', 2), STUFF('abcdef', 2, 3, 'ijklmn'), CHARINDEX('is', 'This is a string', 4), CHARINDEX('TEST', 'This is a Test'), PATINDEX('%ter%', 'interesting data'), PATINDEX('%[^ 0-9A-Za-z]%', 'Please ensure the door is locked!'), REPLACE('This is a Test', 'test', 'desk'), REPLICATE('0', 4), 'a' + CHAR(32) + SPACE(1) + 'b'
    rows:
      - "'bcd' | 'ab' | 'ab' | 'fg' | 'aijklmnef' | 6 | 11 | 3 | 33 | 'This is a desk' | '0000' | 'a  b'"
  patterns:
    sql: |-
      SELECT id FROM t WHERE name LIKE '[a-c]n_' OR code LIKE 'cd'
    rows:
      - "1"
      - "2"
      - "3"
  testing_numbers:
    sql: |-
      SELECT ISNUMERIC('-1.5'), ISNUMERIC('$'), ISNUMERIC('1e3'), ISNUMERIC('abc'), ISNUMERIC(''), TRY_CAST('test' AS int), TRY_CONVERT(int, ' 12'), TRY_CONVERT(date, '31/02/2020', 103)
    rows:
      - "1 | 1 | 1 | 0 | 0 | null | 12 | null"
  date_parts:
    sql: |-
      SELECT DATEPART(yy, at), DATEPART(qq, at), DATEPART(dy, at), DATEPART(wk, at), DATEPART(dw, at), DATEPART(ms, at), DATENAME(month, at), DATENAME(weekday, at), DAY(at), DATEPART(week, '2007-04-21') FROM t WHERE id = 1
    rows:
      - "2007 | 4 | 303 | 44 | 3 | 123 | 'October' | 'Tuesday' | 30 | 16"
  date_arithmetic:
    sql: |-
      SELECT DATEADD(month, 1, day), DATEADD(d, -1, at), at + 1, EOMONTH(day, 1), DATEADD(mm, DATEDIFF(mm, 0, at), 0), DATEFROMPARTS(2010, 12, 31) FROM t WHERE id = 1
    rows:
      - "2006-09-30 | 2007-10-29 12:15:32.123000 | 2007-10-31 12:15:32.123000 | 2006-09-30 | 2007-10-01 | 2010-12-31"
  boundaries:
    sql: |-
      SELECT DATEDIFF(year, x, at), DATEDIFF(quarter, x, at), DATEDIFF(month, x, at), DATEDIFF(day, x, at), DATEDIFF(week, x, at), DATEDIFF(hour, x, at), DATEDIFF(minute, x, at), DATEDIFF(second, x, at)
      FROM t, (SELECT CAST('2005-12-31 23:59:59.9' AS datetime2) AS x) AS before WHERE id = 2
    rows:
      - "1 | 1 | 1 | 1 | 1 | 1 | 1 | 1"
  styles:
    sql: |-
      SELECT CONVERT(varchar, at), CONVERT(varchar(8), at, 112), CONVERT(varchar(10), at, 120), CONVERT(varchar, at, 103), CONVERT(varchar, at, 121), CONVERT(varchar, at, 126), CONVERT(varchar, at, 108), CAST(day AS varchar), FORMAT(at, 'dd/MM/yyyy'), FORMAT(i, '000'), CONVERT(datetime, '30/12/2006', 103), CONVERT(date, CONVERT(char(8), at, 112), 112) FROM t WHERE id = 1
    rows:
      - "'Oct 30 2007 12:15PM' | '20071030' | '2007-10-30' | '30/10/2007' | '2007-10-30 12:15:32.123' | '2007-10-30T12:15:32.123' | '12:15:32' | '2006-08-31' | '30/10/2007' | '007' | 2006-12-30 | 2007-10-30"
  fail_division:
    sql: |-
      SELECT 1 / (i - 7) FROM t
    fails: true
  declared_variables:
    sql: |-
      SET NOCOUNT ON
      DECLARE @least int = (SELECT MIN(i) FROM t), @word varchar(3)
      SET @word = 'abcdef'
      SELECT TOP 1 WITH TIES id, @word AS word, i - @least AS above FROM t WHERE i IS NOT NULL ORDER BY ABS(i)
    rows:
      - "1 | 'abc' | 14"
      - "2 | 'abc' | 0"
  dates_as_numbers:
    sql: |-
      SELECT CAST(FLOOR(CAST(at AS float)) AS datetime) AS midnight, CAST(at AS int) AS days, DATETRUNC(month, day) AS first, TRY_CAST(name AS float) AS n FROM t WHERE id = 1
    rows:
      - "2007-10-30 | 39384 | 2006-08-01 | null"
  # "datetime" and "smalldatetime" (rounding of fractional seconds), "DATEADD" and "Data type precedence".
  rounded_times:
    sql: |-
      SELECT CAST('1998-01-01 23:59:59.999' AS datetime), CAST('1998-01-01 23:59:59.995' AS datetime), CAST('2007-05-08 12:35:29.998' AS smalldatetime),
        CAST('2007-05-08 12:35:29.999' AS smalldatetime), CAST(at AS smalldatetime), DATEADD(ms, -1, at), DATEADD(ms, -2, at), DATEADD(ms, -1, DATEADD(dd, DATEDIFF(dd, 0, at), 0)),
        DATEADD(second, 29, CAST(at AS smalldatetime)), DATEADD(ms, -1, CAST(at AS datetime2)), ISNULL(DATEADD(day, i, NULLIF(at, at)), '2000-01-01 00:00:00.005') FROM t WHERE id = 1
    rows:
      - "1998-01-02 | 1998-01-01 23:59:59.997000 | 2007-05-08 12:35:00 | 2007-05-08 12:36:00 | 2007-10-30 12:16:00 | 2007-10-30 12:15:32.123000 | 2007-10-30 12:15:32.120000 | 2007-10-30 | 2007-10-30 12:16:00 | 2007-10-30 12:15:32.122333 | 2000-01-01 00:00:00.007000"
  last_millisecond_of_a_year:
    sql: |-
      SELECT id FROM t WHERE at BETWEEN '2005-01-01' AND '2005-12-31 23:59:59.999'
    rows:
      - "2"
  # "ISNULL" (return types) and "Precision, scale, and length".
  isnull_has_the_first_type:
    sql: |-
      SELECT ISNULL(UPPER(name), 'nobody at all'), ISNULL(LEFT(name, 2), 'none'), ISNULL(name + '!', 'nobody at all'), ISNULL(CASE WHEN i > 0 THEN 'yes' WHEN i < 0 THEN 'no' END, 'unknown'),
        ISNULL(COALESCE(CAST(name AS varchar(2)), name), 'nobody at all'), ISNULL((SELECT MAX(name) FROM t WHERE id > 5), 'nobody at all'), ISNULL(CAST(NULL AS int), 2.7),
        ISNULL(NULL, 2.7), ISNULL(m * 2, 1.005), COALESCE(name, 'nobody at all'), ISNULL(REPLACE(name, 'a', 'b'), 'nobody at all') FROM t WHERE id = 3
    rows:
      - "'nobody a' | 'no' | 'nobody at' | 'unk' | 'nobody a' | 'nobody a' | 2 | 2.7 | 1.01 | 'nobody at all' | 'nobody at all'"
  # "money and smallmoney", "Data type precedence" and "SUM". Money keeps four places at each step, and a quotient is cut.
  money:
    sql: |-
      SELECT cash / 3, (cash + cash) / 6 * 3, -cash / 3, ISNULL(cash, 0) / 3, CASE WHEN i > 0 THEN cash ELSE 0 END / 3, cash / 3.0, ABS(cash) / '3.0', CAST(cash + 1 AS int),
        CAST(100 AS money) / 339 * 10000, CAST(cash * 2 AS varchar), (SELECT SUM(CAST(cash AS smallmoney)) / 3 FROM t), COALESCE(cash, 0.0) / 3 FROM t WHERE id = 1
    rows:
      - "1.1666 | 3.4998 | -1.1666 | 1.1666 | 1.1666 | 1.1666666 | 1.1666 | 5 | 2949 | '7.00' | 1.1666 | 1.166666"
  # "Breaking changes to Database Engine features in SQL Server 2016", and "SQL Server and Azure SQL Database improvements in handling
  # some data types and uncommon operations".
  datetime_as_datetime2:
    sql: |-
      SELECT CAST(at AS datetime2), CAST(at AS datetime2(3)), IIF(at = CAST('2007-10-30 12:15:32.123' AS datetime2(3)), 1, 0),
        IIF(at > CAST('2007-10-30 12:15:32.123' AS datetime2), 1, 0), IIF(at = '2007-10-30 12:15:32.123', 1, 0),
        COALESCE(at, CAST(at AS datetime2(4))), DATEPART(microsecond, at) FROM t WHERE id = 1
    rows:
      - "2007-10-30 12:15:32.123333 | 2007-10-30 12:15:32.123000 | 0 | 1 | 1 | 2007-10-30 12:15:32.123300 | 123333"
