macros:
  - name: kettle_date_part
    description: Gives a part of a date as Java's Calendar counts it.
    arguments:
      - name: value
        type: string
        description: SQL for a date or a timestamp.
      - name: part
        type: string
        description: "`day_of_year`, `day_of_week` (Sunday is 1), `iso_day_of_week` (Monday is 1), `week` and `week_year` (weeks start on Sunday, and the first holds 1 January), `iso_week`, `iso_week_year`, or `microsecond` of the second."
