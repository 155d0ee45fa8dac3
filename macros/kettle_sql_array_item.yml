macros:
  - name: kettle_sql_array_item
    description: An element as PostgreSQL spells it in the text of an array, in quotes where it needs them.
    arguments:
      - name: text
        type: string
        description: SQL for the element's own text.
