macros:
  - name: kettle_list_filter
    description: Keeps the elements of an array that meet a condition.
    arguments:
      - name: name
        type: string
        description: The name under which the body sees an element.
      - name: list
        type: string
        description: SQL for an array.
      - name: body
        type: string
        description: SQL for the condition.
