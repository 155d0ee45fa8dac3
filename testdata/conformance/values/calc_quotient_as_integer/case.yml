about: "A Number divided by zero, with Integer as the result's type, is 0 for zero by zero and otherwise the largest or smallest Integer."
sources:
  "calc_quotient_as_integer_in": {id: integer, part: double precision, whole: double precision}
targets:
  "calc_quotient_as_integer_out": {id: integer, ratio: bigint, percent: bigint}
runs:
  - rows:
      "calc_quotient_as_integer_in": [[1, 5, 2], [2, -5, 2], [3, 0, 0], [4, 3, 0], [5, -3, 0], [6, null, 0], [7, 1, null]]
