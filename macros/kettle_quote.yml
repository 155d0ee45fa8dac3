macros:
  - name: kettle_quote
    description: Gives text as a SQL string.
    arguments:
      - name: text
        type: string
        description: Any text.
