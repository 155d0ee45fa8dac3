about: "Insert / update with IS NULL beside its key leaves closed rows alone; with updates bypassed the first row wins; a char key ignores padding; a key that is not written is never found; a row that is not newer is inserted."
sources:
  insupd_comparators_in: {line: integer, id: integer, code: varchar(5), name: varchar(10), rev: integer}
  insupd_comparators_once: {id: integer, name: varchar(10), rev: integer}
targets:
  insupd_comparators_open: {id: integer, name: varchar(10), first_name: varchar(10), closed: date}
  insupd_comparators_first: {n: serial, id: integer, name: varchar(10)}
  insupd_comparators_padded: {code: char(4), name: varchar(10)}
  insupd_comparators_unkeyed: {id: integer, name: varchar(10)}
  insupd_comparators_newer: {id: integer, name: varchar(10), rev: integer}
runs:
  - rows:
      insupd_comparators_in:
        - [1, 2, a, one, 1]
        - [2, 1, "a ", two, 1]
        - [3, 2, b, three, 1]
        - [4, null, null, four, 1]
        - [5, null, "", five, 1]
        - [6, 3, b, null, 1]
      insupd_comparators_once:
        - [1, x, 5]
        - [2, y, 1]
        - [3, z, 1]
      insupd_comparators_open:
        - [1, old, old, 2020-01-01]
        - [2, was, was, null]
        - [2, older, older, 2019-01-01]
        - [9, nine, nine, null]
      insupd_comparators_unkeyed:
        - [1, stored]
      insupd_comparators_newer:
        - [1, p, 4]
        - [2, q, 1]
  - rows:
      insupd_comparators_in:
        - [7, 4, b, six, 1]
        - [8, 1, c, seven, 1]
      insupd_comparators_once:
        - [2, w, 2]
        - [3, v, 0]
