macros:
  - name: kettle_let
    description: Computes a value once for an expression that uses it many times.
    arguments:
      - name: name
        type: string
        description: The name under which the body sees the value.
      - name: value
        type: string
        description: SQL for the value.
      - name: body
        type: string
        description: SQL with no aggregate, window or subquery.
