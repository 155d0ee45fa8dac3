about: Call DB procedure with no input runs a function that moves rows to an archive, and returns how many.
definitions:
- |-
  CREATE FUNCTION proc_step_archive_move() RETURNS bigint LANGUAGE plpgsql AS $$
  DECLARE
    n bigint;
  BEGIN
    INSERT INTO proc_step_archive_kept SELECT id FROM proc_step_archive_notes ON CONFLICT DO NOTHING;
    INSERT INTO proc_step_archive_old SELECT id FROM proc_step_archive_kept WHERE id < 3;
    DELETE FROM proc_step_archive_kept WHERE id < 3;
    GET DIAGNOSTICS n = ROW_COUNT;
    RETURN n;
  END $$
sources:
  proc_step_archive_notes: {id: integer}
targets:
  proc_step_archive_kept: {id: integer primary key}
  proc_step_archive_old: {id: integer}
  proc_step_archive_counts: {moved: bigint}
runs:
- rows:
    proc_step_archive_notes: [[1], [2], [3]]
- rows:
    proc_step_archive_notes: [[3], [4]]
