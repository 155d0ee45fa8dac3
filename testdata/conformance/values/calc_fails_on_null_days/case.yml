about: "Adding a null number of days fails the run, even where the result is not written."
sources:
  calc_fails_on_null_days_in: {"id": "integer", "d": "date", "n": "integer"}
targets:
  calc_fails_on_null_days_out: {"id": "integer"}
runs:
  - rows:
      calc_fails_on_null_days_in:
        - [1, "2024-01-01", 1]
        - [2, "2024-01-01", null]
    fails: "A null cannot be added to a date."
