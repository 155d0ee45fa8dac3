macros:
  - name: kettle_js_json_join
    description: Joins the elements of a JSON array as JavaScript does. It fails on an array within the array.
    arguments:
      - name: value
        type: string
        description: SQL for the text of a valid JSON value, with no white space around it.
      - name: separator
        type: string
        description: SQL for the text between them.
