macros:
  - name: kettle_sql_elapsed
    description: Counts the completed units from one moment to another, toward zero. A month is complete on the same day and time, however short it is.
    arguments:
      - name: later
        type: string
        description: SQL for a date or a timestamp.
      - name: earlier
        type: string
        description: SQL for a date or a timestamp.
      - name: unit
        type: string
        description: One of year, quarter, month, week, day, hour, minute, second, millisecond and microsecond.
