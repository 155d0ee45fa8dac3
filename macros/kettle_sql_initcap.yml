macros:
  - name: kettle_sql_initcap
    description: Gives each run of letters and digits a capital, and lowers the rest of it, as PostgreSQL and Oracle do.
    arguments:
      - name: text
        type: string
        description: SQL for a text.
