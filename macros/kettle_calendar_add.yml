macros:
  - name: kettle_calendar_add
    description: Is `kettle_add_to_date` in Java's calendar, which is the Julian before 15 October 1582. It fails on a day that only one of the calendars has.
    arguments:
      - name: value
        type: string
        description: SQL for a date or a timestamp.
      - name: amount
        type: string
        description: SQL for a whole number of units.
      - name: unit
        type: string
        description: One of the units of `kettle_add_to_date`.
