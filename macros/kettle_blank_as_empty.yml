macros:
  - name: kettle_blank_as_empty
    description: >-
      Empties a text that is only white space, as Kettle does with a part that it reads into a typed field.
    arguments:
      - name: text
        type: string
        description: SQL for a varchar.
