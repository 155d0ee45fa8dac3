macros:
  - name: kettle_sql_split_part
    description: Takes one piece of a text, as PostgreSQL does. Past the end it gives an empty text.
    arguments:
      - name: text
        type: string
        description: SQL for a text.
      - name: delimiter
        type: string
        description: SQL for a text that is not empty.
      - name: position
        type: string
        description: "SQL for which piece to take: from 1, or from the end if negative."
