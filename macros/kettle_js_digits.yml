macros:
  - name: kettle_js_digits
    description: "Reads digits of any radix as a double."
    arguments:
      - name: digits
        type: string
        description: "SQL for a varchar of digits of the radix."
      - name: radix
        type: integer
        description: "From 2 to 36."
