about: "With an error hop, Table output rejects the rows that the table refuses: for a length, a range, a null, or a key that is stored or came earlier. A refused row does not take its key."
sources:
  tout_refused_rows_in: {line: integer, id: integer, name: varchar(30), amount: "numeric(10,3)", n: integer}
targets:
  tout_refused_rows_kept: {id: integer primary key, name: varchar(4) not null, amount: "numeric(4,2)", n: smallint}
  tout_refused_rows_passed: {line: integer}
  tout_refused_rows_refused: {line: integer, code: varchar(20)}
runs:
  - rows:
      tout_refused_rows_in:
        - [1, 1, abcde, 1, 1]
        - [2, 1, "abcd  ", 99.994, 32767]
        - [3, 1, b, 1, 1]
        - [4, 2, "", 1, 1]
        - [5, 3, c, 99.996, 1]
        - [6, 4, d, 1, 32768]
        - [7, null, e, 1, 1]
        - [8, 5, f, null, null]
  - rows:
      tout_refused_rows_in:
        - [9, 5, g, 1, 1]
        - [10, 3, h, -99.99, -32768]
