macros:
  - name: kettle_sql_substring_index
    description: Keeps the first or the last pieces of a text, as MySQL does.
    arguments:
      - name: text
        type: string
        description: SQL for a text.
      - name: delimiter
        type: string
        description: SQL for a text that is not empty.
      - name: count
        type: string
        description: "SQL for how many pieces to keep: from the start, or from the end if negative."
