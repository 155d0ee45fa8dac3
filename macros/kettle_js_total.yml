macros:
  - name: kettle_js_total
    description: Gives a running total of whole numbers as it is. It fails beyond 2^53, where JavaScript's own total is no longer exact.
    arguments:
      - name: number
        type: string
        description: SQL for a whole number.
