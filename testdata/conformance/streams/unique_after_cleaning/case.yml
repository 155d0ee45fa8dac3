about: "The first row of each key keeps the values that earlier steps have computed, and not those of the table, also where a later step filters on a query's row number."
sources:
  "unique_after_cleaning_src": {"id": "integer primary key", "email": "varchar(20)", "plan": "varchar(8)", "seats": "integer"}
targets:
  "unique_after_cleaning_out": {"id": "integer", "email": "varchar(20)", "plan": "varchar(8)", "seats": "integer"}
  "unique_after_cleaning_firsts": {"id": "integer", "email": "varchar(20)", "plan": "varchar(8)", "nth": "integer"}
runs:
  - rows:
      "unique_after_cleaning_src":
        - [1, " Ann@X.org", "basic", 1]
        - [2, "ann@x.org ", "plus", 2]
        - [3, "BO@x.org", "basic", 3]
        - [4, null, "plus", 4]
