macros:
  - name: kettle_standard_offset
    description: Gives the milliseconds by which a zone's standard time is now ahead of UTC. Java takes that offset for every time before 1900.
    arguments:
      - name: time_zone
        type: string
        description: The zone's name.
