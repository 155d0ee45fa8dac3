macros:
  - name: kettle_series
    description: >-
      A table with the column `n`, counting from 1. It has no rows for a count below 1.
    arguments:
      - name: count
        type: string
        description: SQL for the last number. It must not refer to a column.
