macros:
  - name: kettle_regex_split
    description: >-
      The array of the pieces of a text between the matches of a pattern, which must not match an empty text. Empty pieces are kept.
    arguments:
      - name: text
        type: string
        description: SQL for a varchar.
      - name: pattern
        type: string
        description: SQL for a pattern that both Joni and RE2 read.
