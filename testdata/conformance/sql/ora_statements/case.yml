about: A MERGE with conditions after its clauses, and an UPDATE of several columns from a subquery, which stores nulls where that finds no row.
entry: main.kjb
database: oracle
stated_from: Oracle Database 19c SQL Language Reference, "MERGE" and "UPDATE" (update_set_clause)
sources:
  "ora_statements_emp": {id: number(6) primary key, name: varchar2(10), pay: "number(8,2)"}
targets:
  "ora_statements_bonus": {id: number(6) primary key, name: varchar2(10), pay: "number(8,2)", bonus: number(6)}
runs:
  - rows:
      "ora_statements_emp": [[1, Ann, 1050], [2, Bob, 9000], [3, Cy, 2000], [4, Di, 9500]]
      "ora_statements_bonus": [[1, old, 1, 100], [2, old, 1, 100], [9, old, 1, 100]]
