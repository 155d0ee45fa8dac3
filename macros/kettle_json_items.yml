macros:
  - name: kettle_json_items
    description: Cuts a JSON array into its elements, or an object into its members with their keys. Any other value has none.
    arguments:
      - name: value
        type: string
        description: SQL for the text of a valid JSON value, with no white space around it.
      - name: brackets
        type: string
        description: '`[` to take only arrays, or `{` to take only objects.'
