macros:
  - name: kettle_fail
    description: Fails the query on the rows for which it is evaluated, where Kettle would fail the run. Put it in a branch of a `case`.
    arguments:
      - name: message
        type: string
        description: SQL for the error's text, which must not be null.
      - name: type
        type: optional[string]
        description: The SQL type of the other branches, or none to let the engine infer it.
