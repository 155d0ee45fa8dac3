macros:
  - name: kettle_js_existing_time
    description: Moves back a wall clock that summer time skips, as JavaScript's Date does in Rhino.
    arguments:
      - name: value
        type: string
        description: SQL for a timestamp.
      - name: time_zone
        type: string
        description: The zone's name.
