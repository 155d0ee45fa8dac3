macros:
  - name: kettle_damerau_levenshtein
    description: Counts the characters that must be added, removed, changed or swapped with a neighbour to make one text of another. No character is edited twice.
    arguments:
      - name: a
        type: string
        description: SQL for a varchar.
      - name: b
        type: string
        description: SQL for a varchar.
