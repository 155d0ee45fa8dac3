about: "A mask, even a default one, goes with its field through changes of type; a cleared one pads a number to its length."
sources:
  select_mask_travels_in: {"id": "integer", "i": "bigint", "t": "varchar(6)", "n": "numeric(7,2)"}
targets:
  select_mask_travels_out: {"id": "integer", "i": "varchar(200)", "t": "varchar(200)", "u": "varchar(200)", "n": "varchar(200)"}
runs:
  - rows:
      select_mask_travels_in:
        - [1, 5, "42", "1.5"]
        - [2, -1234, "-7", "-20.25"]
        - [3, null, null, null]
