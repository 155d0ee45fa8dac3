macros:
  - name: kettle_levenshtein
    description: Counts the characters that must be added, removed or changed to make one text of another.
    arguments:
      - name: a
        type: string
        description: SQL for a varchar.
      - name: b
        type: string
        description: SQL for a varchar.
