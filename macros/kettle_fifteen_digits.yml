macros:
  - name: kettle_fifteen_digits
    description: Spells a double with 15 digits and an exponent.
    arguments:
      - name: value
        type: string
        description: SQL for a double.
