about: With no error hop, a row that fails validation fails the run.
sources:
  validator_stops_run_items: {id: integer primary key, qty: integer}
targets:
  validator_stops_run_out: {id: integer}
runs:
  - rows:
      validator_stops_run_items:
        - [1, 5]
  - rows:
      validator_stops_run_items:
        - [1, 5]
        - [2, -1]
    fails: a quantity is negative
