macros:
  - name: kettle_js_reorder
    description: Sorts or reverses an array of texts as JavaScript does.
    arguments:
      - name: texts
        type: string
        description: SQL for an array of texts that are not null.
      - name: method
        type: string
        description: '`sort` or `reverse`.'
