macros:
  - name: kettle_js_position
    description: "The position of a text in an array, from 0, or -1."
    arguments:
      - name: texts
        type: string
        description: "SQL for an array of varchars."
      - name: text
        type: string
        description: "SQL for a varchar."
