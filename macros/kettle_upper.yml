macros:
  - name: kettle_upper
    description: Upper-cases text as Java does, where ß becomes SS.
    arguments:
      - name: text
        type: string
        description: SQL for a varchar.
