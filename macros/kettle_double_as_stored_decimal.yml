macros:
  - name: kettle_double_as_stored_decimal
    description: A double as a database stores it in a decimal column, with halves going away from zero. PostgreSQL first keeps 15 digits.
    arguments:
      - name: value
        type: string
        description: SQL for a double.
      - name: precision
        type: integer
        description: The column's digits.
      - name: scale
        type: integer
        description: The column's decimals.
      - name: all_digits
        type: bool
        description: Whether to round from all of the double's shortest digits, as other databases do.
