macros:
  - name: kettle_add_to_date
    description: Moves a wall clock, and gives a timestamp. Adding months stops at the last day of a shorter month.
    arguments:
      - name: value
        type: string
        description: SQL for a date or a timestamp.
      - name: amount
        type: string
        description: SQL for a whole number.
      - name: unit
        type: string
        description: "`millisecond`, `second`, `minute`, `hour`, `day`, `month` or `year`."
