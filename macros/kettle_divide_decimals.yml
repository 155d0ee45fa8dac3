macros:
  - name: kettle_divide_decimals
    description: Divides decimals to 18 places, rounding the last away from zero. Dividing by zero fails.
    arguments:
      - name: dividend
        type: string
        description: SQL for a decimal.
      - name: divisor
        type: string
        description: SQL for a decimal with at most 14 whole digits.
