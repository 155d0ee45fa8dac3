macros:
  - name: kettle_gregorian
    description: Gives the name that SQL's calendar has for the day of one of Java's dates. Java counts in the Julian calendar before 15 October 1582.
    arguments:
      - name: value
        type: string
        description: SQL for a date or a timestamp.
