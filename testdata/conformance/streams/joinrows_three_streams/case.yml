about: Join rows starts from its main step, loops over the others in turn, and matches null keys under an equality.
sources:
  joinrows_three_streams_left: {id: integer primary key, k: integer, code: text}
  joinrows_three_streams_right: {id: integer primary key, k: integer, code: text}
targets:
  joinrows_three_streams_out: {id: integer, id_1: integer, size: text, pos_out: bigint}
  joinrows_three_streams_chain: {id: integer, code: text, pos_chain: bigint}
runs:
  - rows:
      joinrows_three_streams_left:
        - [1, 2, "b"]
        - [2, 1, "a"]
        - [3, null, null]
        - [4, 2, ""]
        - [5, 5, "B"]
        - [6, null, "a"]
      joinrows_three_streams_right:
        - [1, 2, "a"]
        - [2, 3, null]
        - [3, 2, "b"]
        - [4, 0, "c"]
        - [5, 7, "a"]
  - rows:
      joinrows_three_streams_left: []
