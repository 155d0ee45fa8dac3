macros:
  - name: kettle_sql_member
    description: Each member in turn, within the last argument of `kettle_sql_among`.
