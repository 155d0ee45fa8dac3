about: Each check of the validator gives Kettle's own code for it, and a description that the step sets is passed on.
sources:
  validator_each_check_items: {id: integer primary key, sku: text, qty: integer, day: date, spare: text}
targets:
  validator_each_check_valid: {id: integer}
  validator_each_check_each: {id: integer, errors: bigint, bad_field: text, code: text, pos_each: bigint}
  validator_each_check_joined: {id: integer, errors: bigint, why: text, bad_field: text, code: text}
runs:
  - rows:
      validator_each_check_items:
        - [1, "AB-1", 5, "2024-01-01", null]
        - [2, "XAB-1.", 0, "2023-12-31", "x"]
        - [3, "", null, null, ""]
        - [4, "A", 12, "2024-01-02", null]
        - [5, "AB-77", 7, "2025-01-01", null]
        - [6, "123", 3, "2024-06-01", null]
