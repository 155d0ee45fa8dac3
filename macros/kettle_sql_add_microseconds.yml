macros:
  - name: kettle_sql_add_microseconds
    description: Adds microseconds to a moment, and gives a timestamp.
    arguments:
      - name: value
        type: string
        description: SQL for a date or a timestamp.
      - name: amount
        type: string
        description: SQL for a whole number.
