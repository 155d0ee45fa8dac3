macros:
  - name: kettle_first
    description: An aggregate that gives the value in a group's first row, even if it is null.
    arguments:
      - name: value
        type: string
        description: SQL for the value.
      - name: position
        type: string
        description: SQL that orders the rows. A row where it is null is left out.
