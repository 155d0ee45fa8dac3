macros:
  - name: kettle_shift_zone
    description: Gives the wall clock that another time zone shows at the same instant.
    arguments:
      - name: value
        type: string
        description: SQL for a date or a timestamp.
      - name: from_zone
        type: string
        description: The value's time zone, as an IANA name.
      - name: to_zone
        type: string
        description: The result's time zone.
