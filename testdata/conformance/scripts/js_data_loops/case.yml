about: Loops that the data bounds break, continue, return, nest, push to arrays and fail into a catch.
database: mysql
sources:
  js_data_loops_src: {id: integer, list: varchar(60)}
targets:
  js_data_loops_searched: {id: integer, place: bigint, longest: text, joined: text, kept_count: bigint, first_kept: text, lengths: text, tail: text, letters: bigint, padded: text}
  js_data_loops_counted: {id: integer, pairs: bigint, sum: double precision, state: text, done: bigint}
runs:
- rows:
    js_data_loops_src:
    - [1, 'a,b, cc ,,12']
    - [2, '7,stop,30,x9']
    - [3, null]
    - [40000, '']
