about: Call DB procedure starts a stream, replaces an INOUT field, reads a null Number and Boolean as 0 and false, and fails on a RAISE.
definitions:
- |-
  CREATE FUNCTION pg_call_kinds_last_seen() RETURNS timestamp LANGUAGE sql AS $$ SELECT max(seen) FROM pg_call_kinds_readings $$
- |-
  CREATE FUNCTION pg_call_kinds_grade(INOUT p_label text, p_value double precision, OUT o_half double precision, OUT o_high boolean) LANGUAGE plpgsql AS $$
  BEGIN
    IF p_value < 0 THEN
      RAISE EXCEPTION 'a reading is negative';
    ELSIF p_value = 0 THEN
      p_label := 'idle';
      RETURN;
    END IF;
    p_label := initcap(p_label);
    o_half := p_value / 2;
    o_high := p_value > 10;
  END $$
sources:
  pg_call_kinds_readings: {id: integer, label: text, value: double precision, seen: timestamp}
targets:
  pg_call_kinds_graded: {id: integer, label: text, value: double precision, half: double precision, high: boolean}
  pg_call_kinds_latest: {seen: timestamp}
runs:
- rows:
    pg_call_kinds_readings:
    - [1, north pump, 12.5, '2024-05-01 10:00:00']
    - [2, south pump, 0, '2024-05-02 11:30:15']
    - [3, null, null, null]
- rows:
    pg_call_kinds_readings:
    - [1, north pump, -1, '2024-05-03 10:00:00']
  fails: The function raises an exception.
  guards: [pg_call_kinds_graded]
