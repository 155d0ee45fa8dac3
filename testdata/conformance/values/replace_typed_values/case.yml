about: "If null, Null if, Set field to constant and Value mapper read their texts in the type of the field."
sources:
  replace_typed_values_in: {"id": "integer", "i": "bigint", "n": "double precision", "d": "date", "f": "boolean", "t": "varchar(200)", "k": "numeric(6,2)", "s": "timestamp"}
targets:
  replace_typed_values_out: {"id": "integer", "i": "bigint", "n": "double precision", "d": "date", "f": "boolean", "t": "varchar(200)", "k": "numeric(6,2)", "s": "timestamp", "n_label": "varchar(200)", "c1": "double precision", "c2": "double precision", "c3": "date", "c4": "numeric(30,12)", "c5": "boolean", "band": "varchar(200)"}
runs:
  - rows:
      replace_typed_values_in:
        - [1, 1, 1.5, "2024-01-01", true, "x", "1.00", null]
        - [2, 2, 10000000.0, "2024-01-02", false, "", "2.50", null]
        - [3, null, null, null, null, null, null, null]
        - [4, 0, 0.0, "1999-12-31", true, "-", "0.00", null]
