macros:
  - name: kettle_make_date
    description: Makes a date as Java's lenient calendar does, where month 13 is next January and day 0 the last of the month before.
    arguments:
      - name: year
        type: string
        description: SQL for a whole number.
      - name: month
        type: string
        description: SQL for a whole number, from 1.
      - name: day
        type: string
        description: SQL for a whole number, from 1.
