macros:
  - name: kettle_length
    description: Gives the length of a text as Java does, where a character beyond U+FFFF counts twice.
    arguments:
      - name: text
        type: string
        description: SQL for a varchar.
