macros:
  - name: kettle_julian
    description: Undoes `kettle_gregorian`. It fails on a leap day that only the Julian calendar has.
    arguments:
      - name: value
        type: string
        description: SQL for a timestamp.
