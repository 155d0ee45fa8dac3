macros:
  - name: kettle_in_list
    description: Tells whether a text is in a list, as Filter rows does. Semicolons part the items, unless they follow a backslash.
    arguments:
      - name: text
        type: string
        description: SQL for a varchar.
      - name: list
        type: string
        description: SQL for a varchar.
