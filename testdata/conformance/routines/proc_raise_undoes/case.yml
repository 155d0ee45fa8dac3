about: A procedure that raises an error after it has written two tables leaves both as they were.
entry: main.kjb
definitions:
- |-
  CREATE PROCEDURE proc_raise_undoes_post() LANGUAGE plpgsql AS $$
  DECLARE
    v_balance numeric;
  BEGIN
    INSERT INTO proc_raise_undoes_batches SELECT count(*) FROM proc_raise_undoes_entries;
    INSERT INTO proc_raise_undoes_ledger SELECT id, amount FROM proc_raise_undoes_entries;
    SELECT sum(amount) INTO STRICT v_balance FROM proc_raise_undoes_ledger;
    IF v_balance <> 0 THEN
      RAISE EXCEPTION 'the ledger is off by %', v_balance USING ERRCODE = 'P0001';
    END IF;
  EXCEPTION WHEN OTHERS THEN
    INSERT INTO proc_raise_undoes_errors VALUES (SQLERRM);
    RAISE;
  END $$
sources:
  proc_raise_undoes_entries: {id: integer, amount: 'numeric(7,2)'}
targets:
  proc_raise_undoes_ledger: {id: integer, amount: 'numeric(7,2)'}
  proc_raise_undoes_batches: {entries: integer}
  proc_raise_undoes_errors: {message: text}
runs:
- rows:
    proc_raise_undoes_entries: [[1, '5.25'], [2, '-5.25']]
- rows:
    proc_raise_undoes_entries: [[3, '1.00']]
  fails: The ledger does not balance.
  guards: [proc_raise_undoes_ledger, proc_raise_undoes_batches]
