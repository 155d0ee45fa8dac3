about: "A variable that remembers the last key, and is set only when the key changes. The first key may equal its start value, and two fields are never equal."
sources:
  "js_control_break_in": {id: integer, grp: text, shop: integer, qty: integer}
targets:
  "js_control_break_out": {id: integer, before: text, in_group: bigint, total: bigint, runs: bigint, objects: bigint, line: bigint}
runs:
  - rows:
      "js_control_break_in":
        - [1, a, 1, 3]
        - [2, a, 1, -1]
        - [3, a, 2, 9]
        - [4, b, 2, null]
        - [5, b, 2, 4]
        - [6, a, 1, -5]
        - [7, a, 1, 2]
        - [8, c, 1, 20]
