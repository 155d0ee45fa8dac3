macros:
  - name: kettle_hex_decode
    description: Reads hexadecimal digits as characters, and fails on any other text. A short group comes first.
    arguments:
      - name: text
        type: string
        description: SQL for a varchar.
      - name: width
        type: integer
        description: "The digits of a character: 2 or 4."
