macros:
  - name: kettle_regexp_remove
    description: Removes every match of a regular expression.
    arguments:
      - name: text
        type: string
        description: SQL for a varchar.
      - name: pattern
        type: string
        description: A regular expression that both engines accept.
