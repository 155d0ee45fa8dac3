macros:
  - name: kettle_js_shown_whole
    description: Gives the whole number that JavaScript prints for another. Beyond 2^53 that has the fewest digits that name the same double, and then zeros.
    arguments:
      - name: number
        type: string
        description: SQL for a whole number.
