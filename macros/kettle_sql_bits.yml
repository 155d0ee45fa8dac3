macros:
  - name: kettle_sql_bits
    description: Combines the bits of two whole numbers, in two's complement.
    arguments:
      - name: a
        type: string
        description: SQL for a whole number.
      - name: b
        type: string
        description: SQL for another.
      - name: operation
        type: string
        description: Either `and` or `or`.
