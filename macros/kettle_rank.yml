macros:
  - name: kettle_rank
    description: >-
      A row number, unchanged, for comparing with a constant. DuckDB 1.5 rewrites a plain filter on `row_number()`, and then gives the
      stored value of a column in place of the one computed from it. This form keeps it from doing so.
    arguments:
      - name: number
        type: string
        description: SQL for the row number.
