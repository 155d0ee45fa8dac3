macros:
  - name: kettle_capitalize
    description: Starts each run of letters with a capital and leaves the others as they are, as Formula's PROPER does.
    arguments:
      - name: text
        type: string
        description: SQL for a text.
