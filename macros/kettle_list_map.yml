macros:
  - name: kettle_list_map
    description: Computes a value of each element of an array.
    arguments:
      - name: name
        type: string
        description: The name under which the body sees an element.
      - name: list
        type: string
        description: SQL for an array.
      - name: body
        type: string
        description: SQL for the new element.
