macros:
  - name: kettle_double_as_stored_text
    description: A double as PostgreSQL stores it in a text column. Fails the query for one that it would write with an exponent.
    arguments:
      - name: value
        type: string
        description: SQL for a double.
