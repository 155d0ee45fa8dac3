macros:
  - name: kettle_js_number
    description: "JavaScript's `Number(text)`, with null for NaN. Blank text is 0."
    arguments:
      - name: text
        type: string
        description: "SQL for a varchar."
