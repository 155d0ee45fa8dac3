about: The normaliser fills its new fields by position within each type, whatever they are named, and keeps rows of nulls.
sources:
  normaliser_by_position_wide: {id: integer primary key, q1: integer, q2: integer, q3: bigint, n1: text, n2: integer, p1: "numeric(6,2)", p2: double precision}
targets:
  normaliser_by_position_out: {id: integer, quarter: text, qty: bigint, note: text, price: double precision, pos_out: bigint}
runs:
  - rows:
      normaliser_by_position_wide:
        - [1, 1, 2, 3, "a", 7, 1.25, 0.5]
        - [2, null, null, null, null, null, null, null]
        - [3, 5, null, 6, "", 8, 2.5, 10000000000.0]
