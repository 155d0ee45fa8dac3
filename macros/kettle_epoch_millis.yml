macros:
  - name: kettle_epoch_millis
    description: Converts a Date to an Integer as Kettle does, by counting milliseconds from 1970 UTC.
    arguments:
      - name: value
        type: string
        description: SQL for a date or a timestamp.
      - name: time_zone
        type: string
        description: Kettle's time zone, as an IANA name.
      - name: julian
        type: bool
        description: Counts in Java's calendar, which is the Julian before 15 October 1582.
