about: A batch with DECLARE and IF runs a procedure that fills a table variable and walks it with a cursor. A variable cuts a text that is too long.
entry: main.kjb
database: sqlserver
stated_from: Transact-SQL reference, on DECLARE @local_variable, DECLARE CURSOR, @@FETCH_STATUS, @@ROWCOUNT, EXECUTE and RETURN.
definitions:
- |-
  CREATE PROCEDURE dbo.proc_ms_hours_total @limit int = 8, @people int OUTPUT AS
  SET NOCOUNT ON
  DECLARE @sums TABLE (person varchar(8), hours int)
  DECLARE @person varchar(8), @hours int, @band varchar(3)
  INSERT @sums SELECT person, SUM(hours) FROM proc_ms_hours_hours GROUP BY person
  SET @people = @@ROWCOUNT
  IF @people = 0 RETURN 1
  BEGIN TRY
    BEGIN TRAN
    DECLARE sums CURSOR LOCAL FAST_FORWARD FOR SELECT person, hours FROM @sums
    OPEN sums
    FETCH NEXT FROM sums INTO @person, @hours
    WHILE @@FETCH_STATUS = 0
    BEGIN
      IF @hours >= @limit SET @band = 'long' ELSE SELECT @band = 'short'
      INSERT proc_ms_hours_totals VALUES (@person, @hours, @band)
      FETCH NEXT FROM sums INTO @person, @hours
    END
    CLOSE sums
    DEALLOCATE sums
    COMMIT
  END TRY
  BEGIN CATCH
    IF @@TRANCOUNT > 0 ROLLBACK;
    THROW
  END CATCH
sources:
  proc_ms_hours_hours: {id: int primary key, person: varchar(8), hours: int}
targets:
  proc_ms_hours_totals: {person: varchar(8), hours: int, band: varchar(8)}
  proc_ms_hours_log: {note: varchar(8), people: int}
runs:
- rows:
    proc_ms_hours_hours: [[1, ann, 3], [2, bo, 9], [3, ann, 4]]
- rows:
    proc_ms_hours_hours: [[4, cy, 8]]
- rows:
    proc_ms_hours_hours: []
