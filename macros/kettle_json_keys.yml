macros:
  - name: kettle_json_keys
    description: Lists the keys of a JSON object in their order. It fails if one is there twice.
    arguments:
      - name: value
        type: string
        description: SQL for the text of a valid JSON value, with no white space around it.
