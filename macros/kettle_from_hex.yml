macros:
  - name: kettle_from_hex
    description: Reads hexadecimal digits as a whole number, and gives null for any other text.
    arguments:
      - name: text
        type: string
        description: SQL for a varchar.
