about: A Formula spells an UPDATE for each row, or null, which leaves a blank line; the file runs once, behind a Group by that gives no row for no input.
sources:
  execsqlrow_update_file_in: {id: integer, sku: varchar(20), note: varchar(40), price: double precision, gone: boolean}
targets:
  execsqlrow_update_file_stock: {sku: varchar(20) primary key, note: varchar(40), seen: integer, gone: boolean}
runs:
  - rows:
      execsqlrow_update_file_stock:
        - [a, old, 0, null]
        - [b, old, 0, null]
        - [c, old, 0, null]
      execsqlrow_update_file_in:
        - [1, "a", "it's", 1.5, false]
        - [2, "b", null, null, false]
        - [3, "a", "last", 2.25, true]
        - [4, "z", "none", 3, true]
        - [5, "c", "o'k", 3, false]
  - rows:
      execsqlrow_update_file_in: []
