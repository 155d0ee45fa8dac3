about: "A variable keeps its value from row to row: it fills down, lags, counts within a group, keeps an extreme and flips, also over skipped rows."
sources:
  "js_carried_values_in": {id: integer, grp: text, note: text, qty: integer}
targets:
  "js_carried_values_out": {id: integer, filled: text, before: bigint, only_big: bigint, in_group: bigint, highest: bigint, positives: bigint, side: bigint, stripe: bigint, new_object: boolean}
runs:
  - rows:
      "js_carried_values_in":
        - [1, "a", null, 3]
        - [2, "a", "x", -1]
        - [3, "a", null, 9]
        - [4, "b", null, null]
        - [5, "b", "y", 4]
        - [6, "c", null, -5]
        - [7, "c", null, 2]
        - [8, "a", "z", 20]
