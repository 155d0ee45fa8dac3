macros:
  - name: kettle_regex_groups
    description: Gives the groups of a regular expression's first match as an array, or null if there is no match. A group that takes no part is empty.
    arguments:
      - name: text
        type: string
        description: SQL for a varchar.
      - name: pattern
        type: string
        description: A regular expression that both engines accept.
      - name: count
        type: integer
        description: The number of groups.
