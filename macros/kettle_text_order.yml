macros:
  - name: kettle_text_order
    description: Gives a text by which SQL sorts as Java does, with the characters from U+E000 to U+FFFF after those beyond U+FFFF.
    arguments:
      - name: text
        type: string
        description: SQL for a text.
