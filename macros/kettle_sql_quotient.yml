macros:
  - name: kettle_sql_quotient
    description: Divides exact numbers to a number of places, as a decimal of 38 digits. Dividing by zero fails.
    arguments:
      - name: dividend
        type: string
        description: SQL for a whole number or a decimal.
      - name: divisor
        type: string
        description: SQL for a whole number or a decimal.
      - name: scale
        type: int
        description: How many places the quotient has.
      - name: dividend_scale
        type: int
        description: The dividend's scale.
      - name: divisor_scale
        type: int
        description: The divisor's scale.
      - name: cut
        type: bool
        description: Cuts the further places, instead of rounding halves away from zero.
