macros:
  - name: kettle_calendar_part
    description: Is `kettle_date_part` in Java's calendar, which is the Julian before 15 October 1582. In the rest of that year it gives only the weekday, and fails otherwise.
    arguments:
      - name: value
        type: string
        description: SQL for a date or a timestamp.
      - name: part
        type: string
        description: One of the parts of `kettle_date_part`, other than `microsecond`.
