macros:
  - name: kettle_second_fraction
    description: A timestamp as a column with fewer than six digits of a second holds it.
    arguments:
      - name: value
        type: string
        description: SQL for a timestamp.
      - name: digits
        type: integer
        description: The digits of a second's fraction to keep.
      - name: cut
        type: bool
        description: Whether the database cuts the other digits instead of rounding.
