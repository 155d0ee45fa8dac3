macros:
  - name: kettle_in_turn
    description: Computes a value once in a turn of `kettle_loop`, where it can have no column.
    arguments:
      - name: value
        type: string
        description: SQL for the value.
      - name: body
        type: string
        description: SQL for the result.
      - name: name
        type: string
        description: The name under which the body sees the value.
