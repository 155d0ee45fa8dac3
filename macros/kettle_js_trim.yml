macros:
  - name: kettle_js_trim
    description: "Trims as JavaScript does, no-break spaces included."
    arguments:
      - name: text
        type: string
        description: "SQL for a varchar."
