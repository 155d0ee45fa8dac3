about: A procedure fills the days of a range in a WHILE loop inside a transaction, and signals an error when the range is upside down.
entry: main.kjb
database: mysql
definitions:
- |-
  CREATE PROCEDURE proc_signal_days_fill()
  BEGIN
    DECLARE v_day, v_last DATE;
    DECLARE v_nth INT DEFAULT 10;
    DECLARE EXIT HANDLER FOR SQLEXCEPTION BEGIN ROLLBACK; RESIGNAL; END;
    START TRANSACTION;
    DELETE FROM proc_signal_days_days;
    SELECT first_day, last_day INTO v_day, v_last FROM proc_signal_days_range;
    IF v_day > v_last THEN
      SIGNAL SQLSTATE '45000' SET MESSAGE_TEXT = 'the range ends before it starts';
    END IF;
    WHILE v_day < v_last DO
      IF DAYOFWEEK(v_day) <> 1 THEN
        INSERT INTO proc_signal_days_days VALUES (v_day, v_nth);
      END IF;
      SET v_nth = v_nth + 5, v_day = DATE_ADD(v_day, INTERVAL 1 DAY);
    END WHILE;
    INSERT INTO proc_signal_days_ends VALUES (v_day, v_nth);
    COMMIT;
  END
sources:
  proc_signal_days_range: {first_day: date, last_day: date}
targets:
  proc_signal_days_days: {day: date, nth: int}
  proc_signal_days_ends: {day: date, nth: int}
runs:
- rows:
    proc_signal_days_range: [['2024-02-27', '2024-03-05']]
- rows:
    proc_signal_days_range: []
- rows:
    proc_signal_days_range: [['2024-05-01', '2024-05-02']]
- rows:
    proc_signal_days_range: [['2024-05-03', '2024-05-02']]
  fails: The range is upside down.
  guards: [proc_signal_days_days, proc_signal_days_ends]
