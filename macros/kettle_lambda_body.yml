macros:
  - name: kettle_lambda_body
    description: Lays out the body of a lambda. A long one starts on a line of its own, and keeps its line breaks.
    arguments:
      - name: body
        type: string
        description: SQL for the body.
