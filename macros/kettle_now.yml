macros:
  - name: kettle_now
    description: The wall clock, to the millisecond, at which the dbt run started. It is the same in every model of a run.
    arguments:
      - name: time_zone
        type: string
        description: Kettle's time zone, as an IANA name.
