macros:
  - name: kettle_sql_among
    description: SQL's `IN` for the members of an array, which is null where a null keeps it from being false.
    arguments:
      - name: sought
        type: string
        description: SQL for the value.
      - name: members
        type: string
        description: SQL for an array of text.
      - name: form
        type: string
        description: SQL that converts `kettle_sql_member()` to the form in which it is compared.
