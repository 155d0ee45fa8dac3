about: Kettle reads intervals and arrays as text, from a query and from a table that a statement has made, and money as a Number.
entry: main.kjb
sources:
  pg_spans_and_arrays_src: {id: integer, tag: text, opened: timestamp, closed: timestamptz, fee: 'numeric(8,3)'}
targets:
  pg_spans_and_arrays_spans: {id: integer, lasted: text, age: text, fee: text}
  pg_spans_and_arrays_lists: {id: integer, tags: text}
runs:
- rows:
    pg_spans_and_arrays_src:
    - [1, a b, '2023-01-31 10:00:00', '2024-03-01 09:00:00.5', 12.345]
    - [1, null, '2024-01-02 00:00:00', '2024-01-01 00:00:00', -0.5]
    - [2, plain, '2024-01-01 00:00:00', null, null]
