macros:
  - name: kettle_js_to_fixed
    description: "JavaScript's `toFixed`: the double's exact value is rounded, with halves away from zero."
    arguments:
      - name: number
        type: string
        description: "SQL for a double."
      - name: places
        type: integer
        description: "From 0 to 15."
