macros:
  - name: kettle_sql_timestamp
    description: Reads a date that starts with its year, with or without a time, as a database does without a format. With `or_null` it is as lenient as MySQL.
    arguments:
      - name: text
        type: string
        description: SQL for a text.
      - name: or_null
        type: bool
        description: Gives null for text that does not fit, instead of failing.
