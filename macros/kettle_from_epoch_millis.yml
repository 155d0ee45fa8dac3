macros:
  - name: kettle_from_epoch_millis
    description: Converts an Integer to a Date as Kettle does, as milliseconds from 1970 UTC.
    arguments:
      - name: millis
        type: string
        description: SQL for a whole number.
      - name: time_zone
        type: string
        description: Kettle's time zone, as an IANA name.
