macros:
  - name: kettle_list_item
    description: Gives an element of an array, or null if there is none.
    arguments:
      - name: list
        type: string
        description: SQL for an array.
      - name: position
        type: string
        description: SQL for a position from 1, or from -1 at the end.
