macros:
  - name: kettle_regex_find
    description: >-
      True where some part of a text matches a pattern. Put the pattern between `^` and `\z` to match the whole text.
    arguments:
      - name: text
        type: string
        description: SQL for a varchar.
      - name: pattern
        type: string
        description: SQL for a pattern that both Joni and RE2 read.
