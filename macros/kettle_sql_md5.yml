macros:
  - name: kettle_sql_md5
    description: Gives the MD5 of a text in UTF-8, in lower-case hexadecimal.
    arguments:
      - name: text
        type: string
        description: SQL for a text.
