macros:
  - name: kettle_sql_uncut
    description: Gives the result of a GROUP_CONCAT, and fails on one that MySQL would have cut.
    arguments:
      - name: list
        type: string
        description: SQL for the whole list.
      - name: bytes
        type: integer
        description: The most bytes that MySQL keeps.
