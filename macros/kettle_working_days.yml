macros:
  - name: kettle_working_days
    description: Counts the days from Monday to Friday between two dates, both included, as Kettle does. It is negative if `later` comes first.
    arguments:
      - name: later
        type: string
        description: SQL for the date or timestamp A.
      - name: earlier
        type: string
        description: SQL for the date or timestamp B.
