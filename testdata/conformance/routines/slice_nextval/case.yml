about: Each run draws numbers from one sequence.
entry: main.kjb
sources:
  slice_nextval_todo: {ward: integer}
  slice_nextval_source: {ward: integer}
targets:
  slice_nextval_beds: {bed: integer, ward: integer}
definitions:
- create sequence slice_nextval_seq
runs:
- rows:
    slice_nextval_todo: [[1], [2]]
    slice_nextval_source: [[1], [2], [2]]
