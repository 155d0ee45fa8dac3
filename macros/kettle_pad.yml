macros:
  - name: kettle_pad
    description: >-
      Pads a text as String operations does. It never shortens one, and leaves an empty one empty.
    arguments:
      - name: text
        type: string
        description: SQL for a varchar.
      - name: filler
        type: string
        description: SQL for the text to repeat, which must not be empty.
      - name: length
        type: integer
        description: The length to reach.
      - name: side
        type: string
        description: "`left` or `right`."
