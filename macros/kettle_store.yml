macros:
  - name: kettle_store
    description: A value as the source database's column would hold it. Fails the query where that database would refuse it.
    arguments:
      - name: value
        type: string
        description: SQL for the value, already of the column's type.
      - name: column
        type: string
        description: The column's name, for the error's text.
      - name: max_length
        type: optional[integer]
        description: The most characters that the column holds. Only blanks are cut to fit.
      - name: blanks
        type: optional[string]
        description: For a `char` column, `pad` to fill it with blanks or `strip` to drop those at the end.
      - name: at_least
        type: optional[integer]
        description: The smallest number that a narrow integer column holds.
      - name: at_most
        type: optional[integer]
        description: The largest number that a narrow integer column holds.
      - name: not_null
        type: bool
        description: Whether the column refuses a null.
