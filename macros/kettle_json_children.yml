macros:
  - name: kettle_json_children
    description: Lists the values in a JSON array or object. It fails if an object has a key twice.
    arguments:
      - name: value
        type: string
        description: SQL for the text of a valid JSON value, with no white space around it.
