macros:
  - name: kettle_regex_any_case
    description: >-
      Lets a pattern match ASCII letters in either case, as Java does when it ignores case. The engines' own flag also folds other letters.
    arguments:
      - name: pattern
        type: string
        description: A SQL constant with a pattern in lower case, in which no letter is part of a class or an escape.
