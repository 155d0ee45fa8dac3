macros:
  - name: kettle_hex_encode
    description: Spells each character as the last hexadecimal digits of its UTF-16 code.
    arguments:
      - name: text
        type: string
        description: SQL for a varchar.
      - name: width
        type: integer
        description: "The digits of a character: 2 or 4."
