macros:
  - name: kettle_metaphone
    description: Gives the Metaphone code of a text, of at most four signs, as Kettle's library does.
    arguments:
      - name: text
        type: string
        description: SQL for a varchar.
