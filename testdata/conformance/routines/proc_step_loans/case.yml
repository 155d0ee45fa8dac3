about: Call DB procedure runs a procedure for each row, which writes a table and hands back a verdict and a changed argument.
database: mysql
definitions:
- |-
  CREATE PROCEDURE proc_step_loans_lend(IN p_book INT, INOUT p_days INT, OUT p_verdict VARCHAR(8))
  BEGIN
    IF p_days IS NULL OR p_days > 30 THEN
      SET p_days = 30;
    END IF;
    IF EXISTS (SELECT 1 FROM proc_step_loans_loans WHERE book = p_book) THEN
      SET p_verdict = 'out';
    ELSE
      INSERT INTO proc_step_loans_loans VALUES (p_book, p_days);
      SET p_verdict = 'lent';
    END IF;
  END
sources:
  proc_step_loans_wishes: {book: int primary key, days: int}
targets:
  proc_step_loans_loans: {book: int primary key, days: int}
  proc_step_loans_answers: {book: int, days: int, verdict: varchar(8)}
runs:
- rows:
    proc_step_loans_wishes: [[1, 7], [2, null]]
- rows:
    proc_step_loans_wishes: [[2, 3], [3, 45]]
