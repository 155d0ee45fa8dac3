macros:
  - name: kettle_last
    description: An aggregate that gives the value in a group's last row, even if it is null.
    arguments:
      - name: value
        type: string
        description: SQL for the value.
      - name: position
        type: string
        description: SQL that orders the rows. A row where it is null is left out.
