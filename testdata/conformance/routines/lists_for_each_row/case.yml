about: A child that runs for each row gets lists of numbers and of texts for IN, and a parameter's default is a list too.
entry: main.kjb
sources:
  lists_for_each_row_groups: {name: text, ids: text, codes: text}
  lists_for_each_row_items: {id: integer, code: varchar(5)}
targets:
  lists_for_each_row_out: {name: text, id: integer}
runs:
- rows:
    lists_for_each_row_groups:
    - [first, '1, 2,12', "'x'"]
    - [second, '3', "'a','it''s'"]
    - [third, '1,null', "'b'"]
    lists_for_each_row_items:
    - [1, a]
    - [2, b]
    - [3, "it's"]
    - [4, a]
    - [12, null]
    - [120, c]
