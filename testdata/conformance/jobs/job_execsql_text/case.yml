about: Execute SQL steps that write each row's text into their SQL, and one that binds it for an upsert; the last row of a key wins.
sources:
  "job_execsql_text_moves": {id: integer primary key, code: varchar(8), who: varchar(8), amount: "numeric(6,2)", day: date}
targets:
  "job_execsql_text_journal": {line: serial, id: integer, note: varchar(20), amount: "numeric(6,1)", day: date}
  "job_execsql_text_owners": {code: varchar(8), who: varchar(8), state: integer}
  "job_execsql_text_latest": {code: varchar(8) primary key, who: varchar(8), moves: integer}
runs:
  - rows:
      "job_execsql_text_moves": [[1, a, Ann, 1.25, 2024-01-31], [2, b, "O'Neil", -3, 2024-02-29], [3, a, null, 0.5, 2024-03-01]]
      "job_execsql_text_owners": [[a, nobody, 0], [a, nobody, 0], [b, nobody, 1], [c, nobody, 0]]
  - rows:
      "job_execsql_text_moves": [[4, c, Cy, 2, 2024-04-01], [5, a, Di, 7, 2024-04-02]]
