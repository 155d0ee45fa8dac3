macros:
  - name: kettle_sql_interval_text
    description: An interval as PostgreSQL spells it, such as `1 year 2 mons -3 days +04:05:06.5`.
    arguments:
      - name: months
        type: string
        description: SQL for its months.
      - name: days
        type: string
        description: SQL for its days.
      - name: microseconds
        type: string
        description: SQL for the rest of it.
