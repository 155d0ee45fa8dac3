macros:
  - name: kettle_regex_quote
    description: Gives the text of a regular expression that matches the given text and nothing else.
    arguments:
      - name: text
        type: string
        description: Any text.
