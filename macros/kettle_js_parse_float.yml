macros:
  - name: kettle_js_parse_float
    description: "JavaScript's `parseFloat`: the number at the start of a text, with null for NaN."
    arguments:
      - name: text
        type: string
        description: "SQL for a varchar."
