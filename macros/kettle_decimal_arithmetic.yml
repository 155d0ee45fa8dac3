macros:
  - name: kettle_decimal_arithmetic
    description: Computes in doubles, but gives the decimal result where that has up to 14 digits, so that 0.1 + 0.2 is 0.3.
    arguments:
      - name: a
        type: string
        description: SQL for a number.
      - name: b
        type: string
        description: SQL for a number, which is not zero for a division.
      - name: operator
        type: string
        description: One of `+`, `-`, `*` and `/`.
