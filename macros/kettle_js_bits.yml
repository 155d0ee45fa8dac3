macros:
  - name: kettle_js_bits
    description: "A bitwise operator of JavaScript, whose result is the low 32 bits with their sign."
    arguments:
      - name: a
        type: string
        description: "SQL for a whole number."
      - name: b
        type: string
        description: "SQL for a whole number."
      - name: operator
        type: string
        description: "`and`, `or` or `xor`."
