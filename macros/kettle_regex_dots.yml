macros:
  - name: kettle_regex_dots
    description: >-
      Gives each dot of a pattern Java's meaning, which leaves out every line break. The engines' own dot leaves out only the line feed.
    arguments:
      - name: pattern
        type: string
        description: A SQL constant with a pattern in which every plain dot has a backslash, even inside square brackets.
