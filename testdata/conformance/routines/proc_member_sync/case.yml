about: A procedure with a temporary table, an early LEAVE, ROW_COUNT and an OUT parameter hands its count to the script's variable.
entry: main.kjb
database: mysql
parameters: {MODE: delta}
definitions:
- |-
  CREATE PROCEDURE proc_member_sync_newest(OUT p_mark DATETIME)
    SELECT MAX(changed_at) INTO p_mark FROM proc_member_sync_copy
- |-
  CREATE PROCEDURE proc_member_sync_run(IN p_mode VARCHAR(8), OUT p_count INT)
  main: BEGIN
    DECLARE v_mark DATETIME;
    DECLARE v_title VARCHAR(10) DEFAULT 'member';
    SET p_count = 0;
    IF NOT EXISTS (SELECT 1 FROM proc_member_sync_feeds WHERE name = 'members') THEN
      INSERT INTO proc_member_sync_feeds VALUES ('members', 0);
    END IF;
    IF p_mode = 'full' OR (SELECT COUNT(*) FROM proc_member_sync_members) < 2 THEN
      TRUNCATE TABLE proc_member_sync_copy;
    END IF;
    CALL proc_member_sync_newest(v_mark);
    DROP TEMPORARY TABLE IF EXISTS fresh;
    CREATE TEMPORARY TABLE fresh (id INT, name VARCHAR(12), changed_at DATETIME);
    INSERT INTO fresh SELECT id, name, changed_at FROM proc_member_sync_members WHERE changed_at > IFNULL(v_mark, '1900-01-01');
    SET p_count = ROW_COUNT();
    IF p_count = 0 THEN
      LEAVE main;
    END IF;
    SELECT title FROM proc_member_sync_titles WHERE size = p_count INTO v_title;
    UPDATE fresh SET name = UPPER(name) WHERE id > 2;
    DELETE c FROM proc_member_sync_copy c JOIN fresh f ON f.id = c.id;
    INSERT INTO proc_member_sync_copy (id, name, changed_at, title) SELECT id, name, changed_at, v_title FROM fresh ORDER BY id;
    SET @place := 100;
    INSERT INTO proc_member_sync_places SELECT id, @place := @place + p_count FROM fresh ORDER BY id;
    CASE p_count WHEN 1 THEN UPDATE proc_member_sync_feeds SET loads = loads + 10; ELSE UPDATE proc_member_sync_feeds SET loads = loads + 1; END CASE;
    DROP TEMPORARY TABLE fresh;
  END
sources:
  proc_member_sync_members: {id: int primary key, name: varchar(12), changed_at: datetime}
  proc_member_sync_titles: {size: int, title: varchar(10)}
targets:
  proc_member_sync_copy: {id: int, name: varchar(12), changed_at: datetime, title: varchar(10)}
  proc_member_sync_feeds: {name: varchar(12) primary key, loads: int}
  proc_member_sync_places: {id: int, place: int}
  proc_member_sync_history: {copied: int, known: int}
runs:
- rows:
    proc_member_sync_members: [[1, ann, '2024-01-01 10:00:00'], [2, null, '2024-01-02 10:00:00'], [3, cy, '2024-01-03 10:00:00']]
    proc_member_sync_titles: [[2, pair], [1, null]]
- rows: {}
- rows:
    proc_member_sync_members: [[1, anne, '2024-01-05 10:00:00'], [3, cy, '2024-01-03 10:00:00'], [4, di, '2024-01-06 00:00:00']]
- rows:
    proc_member_sync_members: [[9, zed, '2023-01-01 00:00:00']]
