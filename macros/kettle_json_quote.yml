macros:
  - name: kettle_json_quote
    description: Spells a text as a JSON string.
    arguments:
      - name: text
        type: string
        description: SQL for a varchar.
      - name: for_web
        type: bool
        description: Whether to escape slashes and the characters from U+007F to U+009F and from U+2000 to U+20FF too, as Kettle's JSON
          steps do.
