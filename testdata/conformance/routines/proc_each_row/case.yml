about: Execute SQL script calls a procedure for each row. It looks up a value, walks a cursor of its own, and adds or updates a row.
database: mysql
definitions:
- |-
  CREATE PROCEDURE proc_each_row_enrol(p_pupil INT, p_course VARCHAR(8))
  BEGIN
    DECLARE done INT DEFAULT 0;
    DECLARE v_fee DECIMAL(6,2) DEFAULT 1.5;
    DECLARE v_known, v_week INT;
    DECLARE weeks CURSOR FOR SELECT week FROM proc_each_row_lessons WHERE course = p_course;
    SELECT fee INTO v_fee FROM proc_each_row_fees WHERE course = p_course;
    SELECT COUNT(*) INTO v_known FROM proc_each_row_pupils WHERE id = p_pupil;
    IF v_known = 0 THEN
      INSERT INTO proc_each_row_pupils VALUES (p_pupil, v_fee);
    ELSE
      UPDATE proc_each_row_pupils SET owes = owes + v_fee WHERE id = p_pupil;
    END IF;
    BEGIN
      DECLARE CONTINUE HANDLER FOR SQLSTATE '02000' SET done = 1;
      OPEN weeks;
      FETCH weeks INTO v_week;
      WHILE done = 0 DO
        INSERT INTO proc_each_row_seats VALUES (p_pupil, v_week);
        FETCH weeks INTO v_week;
      END WHILE;
      CLOSE weeks;
    END;
  END
sources:
  proc_each_row_requests: {pupil: int primary key, course: varchar(8)}
  proc_each_row_fees: {course: varchar(8), fee: 'decimal(6,2)'}
  proc_each_row_lessons: {course: varchar(8), week: int}
targets:
  proc_each_row_pupils: {id: int primary key, owes: 'decimal(7,2)'}
  proc_each_row_seats: {pupil: int, week: int}
runs:
- rows:
    proc_each_row_requests: [[1, art], [2, latin], [3, null]]
    proc_each_row_fees: [[art, '20.00']]
    proc_each_row_lessons: [[art, 1], [art, 2], [latin, 7]]
- rows:
    proc_each_row_requests: [[1, latin], [4, art]]
