macros:
  - name: kettle_sql_timestamp_text
    description: Spells a timestamp as PostgreSQL and MySQL do.
    arguments:
      - name: value
        type: string
        description: SQL for a timestamp.
      - name: digits
        type: int
        description: How many digits of the second's fraction to show. By default, all but its trailing zeros.
