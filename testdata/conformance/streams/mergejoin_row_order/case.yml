about: The order of the rows of each kind of join, with repeated keys, descending sorts, nulls that the database puts last, and an empty first input.
sources:
  mergejoin_row_order_left: {id: integer primary key, k: integer, code: text}
  mergejoin_row_order_right: {id: integer primary key, k: integer, code: text}
targets:
  mergejoin_row_order_inner_text: {id: integer, id_1: integer, pos_inner_text: bigint}
  mergejoin_row_order_right_text: {id: integer, id_1: integer, pos_right_text: bigint}
  mergejoin_row_order_full_down: {id: integer, id_1: integer, pos_full_down: bigint}
  mergejoin_row_order_full_ordered: {id: integer, id_1: integer, pos_full_ordered: bigint}
  mergejoin_row_order_left_ordered: {id: integer, id_1: integer, pos_left_ordered: bigint}
  mergejoin_row_order_three: {id: integer, id_1: integer, id_2: integer, pos_three: bigint}
  mergejoin_row_order_diff: {id: integer, code: text, flag: text, pos_diff: bigint}
  mergejoin_row_order_merged: {id: integer, pos_merged: bigint}
runs:
  - rows:
      mergejoin_row_order_left:
        - [1, 2, "b"]
        - [2, 1, "a"]
        - [3, null, null]
        - [4, 2, ""]
        - [5, 5, "B"]
        - [6, null, "a"]
      mergejoin_row_order_right:
        - [1, 2, "a"]
        - [2, 3, null]
        - [3, 2, "b"]
        - [4, 0, "c"]
        - [5, 7, "a"]
  - rows:
      mergejoin_row_order_left: []
