macros:
  - name: kettle_sql_datetime
    description: Rounds a time as SQL Server's datetime does, to milliseconds that end in 0, 3 or 7.
    arguments:
      - name: value
        type: string
        description: SQL for a timestamp.
      - name: small
        type: bool
        description: Goes on to round it to a minute, as smalldatetime does.
      - name: thirds
        type: bool
        description: Keeps the thirds of a millisecond, as a datetime does when it becomes a datetime2.
