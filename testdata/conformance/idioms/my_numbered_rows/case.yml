about: A variable that a query starts counts in doubles, and one that a SET starts counts in whole numbers.
database: mysql
entry: main.kjb
sources:
  my_numbered_rows_src: {id: int primary key, team: varchar(5), points: int}
targets:
  my_numbered_rows_read: {id: int, place: double, behind: int, team: varchar(5), points: int}
  my_numbered_rows_set: {id: int, place: varchar(10), total: int}
runs:
- rows:
    my_numbered_rows_src:
    - [1, red, 5]
    - [2, blue, 9]
    - [3, red, 7]
    - [4, blue, 2]
