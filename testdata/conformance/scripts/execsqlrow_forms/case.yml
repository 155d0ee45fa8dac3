about: A Java expression spells an upsert, an insert into another table or nothing; a doubled quote is read back as one, and a lone quote fails the run.
sources:
  execsqlrow_forms_in: {id: integer, sku: varchar(20), note: varchar(40), price: double precision, gone: boolean}
targets:
  execsqlrow_forms_stock: {sku: varchar(20) primary key, note: varchar(40), price: "numeric(8,2)", seen: integer}
  execsqlrow_forms_gone: {id: integer, sku: varchar(20)}
runs:
  - rows:
      execsqlrow_forms_in:
        - [1, "a", "it''s", 1.5, false]
        - [2, "b", null, null, false]
        - [3, "a", "again", 2.25, false]
        - [4, "o'k", null, 3, true]
        - [5, null, "x", 1, false]
        - [6, "c'd", "", -4, false]
  - rows:
      execsqlrow_forms_in:
        - [7, "b", "new", 10, false]
        - [8, "a", null, 1, true]
  - rows:
      execsqlrow_forms_in:
        - [9, "e", "it's", 1, false]
    fails: A quote ends its literal.
