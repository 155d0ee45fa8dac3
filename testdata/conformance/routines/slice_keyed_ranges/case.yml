about: Each run deletes a range and inserts it again in SQL, into a table with a serial and a unique column. Ranges overlap, and the last run's rows and marks stay.
entry: main.kjb
sources:
  slice_keyed_ranges_todo: {id: integer, first_day: integer, last_day: integer, state: varchar(8)}
  slice_keyed_ranges_milk: {day: integer, litres: integer}
targets:
  slice_keyed_ranges_daily: {id: serial, day: integer unique, litres: integer, batch: integer}
  slice_keyed_ranges_weeks: {first_day: integer, batch: integer}
runs:
- rows:
    slice_keyed_ranges_weeks: [[1, null], [3, null], [8, 0], [null, 0]]
    slice_keyed_ranges_todo: [[1, 1, 3, null], [2, 3, 5, null], [3, 1, 9, done]]
    slice_keyed_ranges_milk: [[1, 10], [2, 20], [2, 1], [3, 30], [5, null], [8, 80], [null, 7]]
- rows:
    slice_keyed_ranges_todo: [[4, 2, 2, null], [5, 8, 8, null], [6, 2, 2, null]]
    slice_keyed_ranges_milk: [[2, 22], [8, 88]]
- rows:
    slice_keyed_ranges_todo: []
