macros:
  - name: kettle_sql_byte_length
    description: Counts the bytes of a text in UTF-8.
    arguments:
      - name: text
        type: string
        description: SQL for a text.
