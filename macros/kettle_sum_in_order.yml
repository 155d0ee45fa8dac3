macros:
  - name: kettle_sum_in_order
    description: Adds an array of doubles from the first to the last, so that each addition rounds as in Kettle.
    arguments:
      - name: numbers
        type: string
        description: SQL for an array that has no nulls and is not empty.
