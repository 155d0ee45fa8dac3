macros:
  - name: kettle_sql_position
    description: Finds a text from a position on. It gives 0 if there is none, or if the position is outside the text.
    arguments:
      - name: text
        type: string
        description: SQL for a text.
      - name: sought
        type: string
        description: SQL for the text to find.
      - name: start
        type: string
        description: SQL for the position, from 1, at which to start looking.
