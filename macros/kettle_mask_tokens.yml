macros:
  - name: kettle_mask_tokens
    description: "Splits a Java date mask for the macros that print and read dates. It gives one token a line: a run of one letter, or a quote and a literal character."
    arguments:
      - name: mask
        type: string
        description: A mask with no line break.
