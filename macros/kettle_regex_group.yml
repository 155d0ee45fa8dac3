macros:
  - name: kettle_regex_group
    description: >-
      A group of a pattern's first match. It is null without a match, and for a group that took no part in it.
    arguments:
      - name: text
        type: string
        description: SQL for a varchar.
      - name: pattern
        type: string
        description: SQL for a pattern that both Joni and RE2 read.
      - name: group
        type: integer
        description: The group's number, up to 9. Group 0 is the whole match.
