macros:
  - name: kettle_sql_last_day
    description: Gives the last day of a moment's month, as a date.
    arguments:
      - name: value
        type: string
        description: SQL for a date or a timestamp.
