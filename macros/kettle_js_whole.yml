macros:
  - name: kettle_js_whole
    description: Rounds a whole number to the nearest double, as JavaScript holds it. That changes only a number beyond 2^53.
    arguments:
      - name: number
        type: string
        description: SQL for a whole number.
