macros:
  - name: kettle_round_half_even
    description: Rounds a double by its shortest decimal digits, with halves going to the even digit.
    arguments:
      - name: value
        type: string
        description: SQL for a double.
      - name: places
        type: integer
        description: The decimals to keep.
