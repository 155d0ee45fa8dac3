macros:
  - name: kettle_date_diff
    description: Counts the whole units from one wall clock to another, cut toward zero, as Kettle's Date A - Date B does.
    arguments:
      - name: later
        type: string
        description: SQL for the date or timestamp A.
      - name: earlier
        type: string
        description: SQL for the date or timestamp B.
      - name: unit
        type: string
        description: "`millisecond`, `second`, `minute`, `hour` or `day`."
      - name: julian
        type: bool
        description: Counts in Java's calendar, which is the Julian before 15 October 1582.
