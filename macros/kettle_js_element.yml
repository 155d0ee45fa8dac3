macros:
  - name: kettle_js_element
    description: "An element of an array, or null for a position outside it."
    arguments:
      - name: texts
        type: string
        description: "SQL for an array of varchars."
      - name: position
        type: string
        description: "SQL for a whole number, from 0."
