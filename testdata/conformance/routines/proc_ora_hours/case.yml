about: An anonymous block calls a package's procedure, which walks a cursor and counts its rows, and catches a missing row.
entry: main.kjb
database: oracle
stated_from: Oracle Database PL/SQL Language Reference, on cursor FOR LOOP, SELECT INTO, NO_DATA_FOUND and named notation.
definitions:
- |-
  CREATE OR REPLACE PACKAGE BODY proc_ora_hours_work AS
    long_day CONSTANT NUMBER := 8;
    PROCEDURE put(p_person VARCHAR2, p_hours NUMBER) IS
      v_band proc_ora_hours_totals.band%TYPE := 'short';
    BEGIN
      IF p_hours >= long_day THEN v_band := 'long'; END IF;
      INSERT INTO proc_ora_hours_totals VALUES (p_person, p_hours, v_band);
    END put;
    PROCEDURE total(p_people OUT NUMBER) IS
      CURSOR sums IS SELECT person, SUM(hours) AS hours FROM proc_ora_hours_hours GROUP BY person;
    BEGIN
      p_people := 0;
      FOR r IN sums LOOP
        put(p_hours => r.hours, p_person => r.person);
        p_people := p_people + 1;
      END LOOP;
      COMMIT;
    END total;
  END proc_ora_hours_work;
sources:
  proc_ora_hours_hours: {id: number(6) primary key, person: varchar2(8), hours: number(3)}
targets:
  proc_ora_hours_totals: {person: varchar2(8), hours: number(4), band: varchar2(8)}
  proc_ora_hours_log: {note: varchar2(8), people: number(4)}
runs:
- rows:
    proc_ora_hours_hours: [[1, ann, 3], [2, bo, 9], [3, ann, 4]]
- rows:
    proc_ora_hours_hours: [[4, cy, 8]]
- rows:
    proc_ora_hours_hours: []
