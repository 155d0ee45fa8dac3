macros:
  - name: kettle_json_element
    description: Gives the JSON text of an element of an array, or null if there is none.
    arguments:
      - name: value
        type: string
        description: SQL for the text of a valid JSON value, with no white space around it.
      - name: position
        type: string
        description: SQL for a position from 0, or from -1 at the end.
