macros:
  - name: kettle_js_count
    description: "The number of elements of an array."
    arguments:
      - name: texts
        type: string
        description: "SQL for an array of varchars."
