macros:
  - name: kettle_collated
    description: A form of a text that is the same for just those texts which a collation takes for equal.
    arguments:
      - name: text
        type: string
        description: SQL for the text.
      - name: rules
        type: any
        description: >-
          A dictionary. `ignores_blanks` drops those at the end, `ignores_case` makes the letters small, and `alphabet` folds both
          case and accents, as `kettle_fold` does.
