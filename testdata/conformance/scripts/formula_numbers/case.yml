about: Formula computes in decimals even on doubles, reads text as a number or as 0, catches errors with ISERROR, and fails the run on one that it does not catch.
sources:
  formula_numbers_in: {id: integer, n: integer, m: integer, x: double precision, y: double precision, p: "numeric(10,2)", big: "numeric(20,4)", s: varchar(20), ok: boolean}
targets:
  formula_numbers_out: {id: integer, sum_is: boolean, product: bigint, added: double precision, ratio: bigint, cents: bigint, third: bigint, share: "numeric(30,10)", scaled: "numeric(30,10)", signs: double precision, floored: bigint, rest: bigint, rest_x: double precision, smallest: double precision, mean: double precision, root: double precision, term: double precision, is_twelve: boolean, above: boolean, bad: boolean, bad_only: boolean, blank: boolean, parsed: double precision, guarded: boolean, either: boolean, odd: boolean, listed: boolean, fallback: bigint, picked: text, labels: text, late_text: text, early_text: text, mixture: text, or_empty: bigint, no_else: boolean, money: text, chained: bigint, last: bigint}
runs:
  - rows:
      formula_numbers_in:
        - [1, null, 3, 0.1, 0.2, 4.35, 1234567890123.4568, "12", true]
        - [2, 1, 3, 4.35, 100, -2.5, -0.5, "abc", false]
        - [3, -7, 2, 100.1, -100, 0, 7, "", null]
        - [4, 10, 0, null, 0.1, null, null, "-1.50", true]
        - [5, 29, -4, 0.3, 0.1, 19.99, 100, null, false]
        - [6, 0, null, -2.5, 0.7, 0.07, 3, "1e2", true]
  - rows:
      formula_numbers_in:
        - [7, 1, 0, 1, 0, 1, 1, "1", true]
    fails: Division by zero.
