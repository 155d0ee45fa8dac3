macros:
  - name: kettle_json_string
    description: Gives the text that a JSON string holds, and null for any other value.
    arguments:
      - name: value
        type: string
        description: SQL for the text of a valid JSON value, with no white space around it.
