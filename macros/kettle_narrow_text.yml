macros:
  - name: kettle_narrow_text
    description: Gives a text as it is. It fails on a character beyond U+FFFF.
    arguments:
      - name: text
        type: string
        description: SQL for a text.
