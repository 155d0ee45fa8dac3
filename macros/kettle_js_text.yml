macros:
  - name: kettle_js_text
    description: "JavaScript's text of a number: the shortest digits, with no `.0`, and an exponent only below 1e-6 and from 1e21."
    arguments:
      - name: number
        type: string
        description: "SQL for a double."
