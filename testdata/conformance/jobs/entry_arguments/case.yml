about: Get system info reads the arguments that an entry lists, those of its job, the fields of a result row, and nulls where there are none.
entry: main.kjb
sources:
  entry_arguments_words: {word: varchar(8), n: integer}
targets:
  entry_arguments_out: {one: varchar(8), two: varchar(8)}
runs:
- rows:
    entry_arguments_words: [[oak, 1], [null, 2000]]
