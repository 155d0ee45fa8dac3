macros:
  - name: kettle_js_parse_int
    description: "JavaScript's `parseInt`: the whole number at the start of a text, with null for NaN."
    arguments:
      - name: text
        type: string
        description: "SQL for a varchar."
      - name: radix
        type: integer
        description: "From 2 to 36. Without it, `0x` starts a hexadecimal number and `0` an octal one, as in Rhino."
