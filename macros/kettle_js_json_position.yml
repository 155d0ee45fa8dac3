macros:
  - name: kettle_js_json_position
    description: Gives the first position from 0 at which a JSON array holds a string, a number, a boolean or a null, or else -1.
    arguments:
      - name: value
        type: string
        description: SQL for the text of a valid JSON value, with no white space around it.
      - name: sought
        type: string
        description: SQL for the JSON text of the value, as JavaScript spells it.
