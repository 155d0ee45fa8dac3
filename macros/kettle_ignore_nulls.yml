macros:
  - name: kettle_ignore_nulls
    description: >-
      A call of a window function that skips nulls. Follow it with `over (...)`.
    arguments:
      - name: function
        type: string
        description: The function, such as `last_value` or `lag`.
      - name: arguments
        type: string
        description: SQL for its arguments.
