about: Each run of a job takes its own branch, by its parameter and by a query, and one that aborts fails the entry. A flag that nothing sets is false.
entry: main.kjb
sources:
  slice_branches_todo: {week: integer, mode: varchar(8)}
  slice_branches_laid: {week: integer, eggs: integer}
targets:
  slice_branches_weekly: {week: integer, eggs: integer}
  slice_branches_skipped: {week: integer}
runs:
- rows:
    slice_branches_weekly: [[1, 0], [2, 0], [3, 0], [4, 0]]
    slice_branches_todo: [[1, reload], [2, skip], [3, skip], [4, reload]]
    slice_branches_laid: [[1, 5], [1, 6], [2, 7]]
- rows:
    slice_branches_todo: [[0, other], [2, reload]]
  fails: A run reaches Abort.
  guards: [slice_branches_weekly]
