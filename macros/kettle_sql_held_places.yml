macros:
  - name: kettle_sql_held_places
    description: Gives a decimal that was computed from a double, and fails if rounding it would keep more than 15 digits.
    arguments:
      - name: value
        type: string
        description: SQL for the decimal.
      - name: places
        type: integer
        description: The places to which it is about to be rounded.
