macros:
  - name: kettle_code_point
    description: Gives the code point of a character.
    arguments:
      - name: character
        type: string
        description: SQL for a varchar of one character.
