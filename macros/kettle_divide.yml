macros:
  - name: kettle_divide
    description: Divides whole numbers as Java does, cutting toward zero. Dividing by zero fails.
    arguments:
      - name: dividend
        type: string
        description: SQL for a whole number.
      - name: divisor
        type: string
        description: SQL for a whole number.
