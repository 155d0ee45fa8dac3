about: "Appending a primary key that the table already holds fails the run; a null in a unique column repeats freely."
sources:
  tout_duplicate_key_in: {id: integer, code: varchar(5)}
targets:
  tout_duplicate_key_out: {id: integer primary key, code: varchar(5) unique}
runs:
  - rows:
      tout_duplicate_key_in:
        - [1, a]
        - [2, null]
        - [3, ""]
  - rows:
      tout_duplicate_key_in:
        - [4, null]
  - rows:
      tout_duplicate_key_in:
        - [1, z]
    fails: the key 1 is stored
