macros:
  - name: kettle_squeeze
    description: Trims a text, and keeps only the first of each run of white space inside it, as Formula's TRIM does.
    arguments:
      - name: text
        type: string
        description: SQL for a text.
