about: "Each copy of a script has its own variables, and is dealt every third row."
sources:
  "js_copies_state_in": {id: integer, qty: integer}
targets:
  "js_copies_state_out": {id: integer, total: bigint}
runs:
  - rows:
      "js_copies_state_in":
        - [1, 1]
        - [2, 4]
        - [3, 9]
        - [4, 16]
        - [5, 25]
        - [6, 36]
        - [7, 49]
        - [8, 64]
