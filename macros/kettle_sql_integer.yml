macros:
  - name: kettle_sql_integer
    description: Reads text that is a whole number. Any other fails, where DuckDB would round a fraction.
    arguments:
      - name: text
        type: string
        description: SQL for a text.
      - name: type
        type: string
        description: The result's SQL type.
      - name: or_null
        type: bool
        description: Gives null for text that does not fit, instead of failing.
