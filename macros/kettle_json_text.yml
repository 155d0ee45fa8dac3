macros:
  - name: kettle_json_text
    description: 'Gives a JSON value as plain text: a string without its quotes, null for JSON''s null, and anything else as a reader
      of JSON spells it.'
    arguments:
      - name: value
        type: string
        description: SQL for the text of a valid JSON value, with no white space around it.
      - name: style
        type: string
        description: Whose spelling, as for `kettle_json_spelled`, or `written` to keep it.
      - name: nested
        type: string
        description: 'What an array or an object gives: `spelled`, `written` or `null`.'
      - name: keeps_null
        type: bool
        description: Whether JSON's null gives that word.
