macros:
  - name: kettle_sql_age_days
    description: Gives the days of PostgreSQL's `age`, which borrows a month at the length of the earlier moment's.
    arguments:
      - name: later
        type: string
        description: SQL for a date or a timestamp.
      - name: earlier
        type: string
        description: SQL for a date or a timestamp.
