about: 120,000 generated rows and 25,000 clones of one, past the limits of the engines on series, with a counter whose numbers are parameters.
sources: {}
targets:
  generate_many_rows_totals: {n_rows: bigint, top: bigint, cycles: bigint, ending: bigint}
  generate_many_rows_clones: {n: bigint, total: bigint}
  generate_many_rows_empty: {a: text}
runs:
  - rows: {}
