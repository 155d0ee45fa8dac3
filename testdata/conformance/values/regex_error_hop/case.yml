about: "A group that does not convert sends its row down the error hop; a row that does not match goes on with nulls."
sources:
  regex_error_hop_in: {id: integer, s: text}
targets:
  regex_error_hop_out: {id: integer, n: integer}
  regex_error_hop_bad: {id: integer, code: text}
runs:
  - rows:
      regex_error_hop_in:
        - [1, "n=12"]
        - [2, "n=1x"]
        - [3, "other"]
        - [4, null]
