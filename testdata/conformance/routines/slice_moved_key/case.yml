about: A key may move to the slice of a later run. One that moves to that of an earlier run is still stored then, and fails the load.
entry: main.kjb
sources:
  slice_moved_key_todo: {ward: integer}
  slice_moved_key_source: {bed: integer, ward: integer}
targets:
  slice_moved_key_beds: {bed: integer primary key, ward: integer}
runs:
- rows:
    slice_moved_key_beds: [[1, 1], [2, 2], [3, 3]]
    slice_moved_key_todo: [[1], [2]]
    slice_moved_key_source: [[1, 2], [2, 2], [4, 1]]
- rows:
    slice_moved_key_source: [[1, 1], [2, 2]]
  fails: The first run adds a key that the second would delete.
