macros:
  - name: kettle_sql_pair
    description: Makes one value of two, for `count(distinct ...)`. It is null if either is.
    arguments:
      - name: first
        type: string
        description: SQL for any value.
      - name: second
        type: string
        description: SQL for any value.
