about: A text that is too long for the second table of a block undoes the write of the first.
entry: main.kjb
sources:
  proc_error_undoes_guests: {id: integer, name: text}
targets:
  proc_error_undoes_visits: {id: integer}
  proc_error_undoes_badges: {id: integer, name: varchar(5)}
runs:
- rows:
    proc_error_undoes_guests: [[1, ann]]
- rows:
    proc_error_undoes_guests: [[2, bartholomew]]
  fails: A name does not fit its badge.
  guards: [proc_error_undoes_visits, proc_error_undoes_badges]
