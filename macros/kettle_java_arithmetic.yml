macros:
  - name: kettle_java_arithmetic
    description: Adds, subtracts or multiplies whole numbers as Java does, where a result that is too large wraps round.
    arguments:
      - name: a
        type: string
        description: SQL for a whole number.
      - name: b
        type: string
        description: SQL for a whole number.
      - name: operator
        type: string
        description: One of `+`, `-` and `*`.
      - name: bits
        type: integer
        description: 64 for a long, or 32 for an int.
