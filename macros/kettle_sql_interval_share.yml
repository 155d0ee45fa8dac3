macros:
  - name: kettle_sql_interval_share
    description: The microseconds of an interval that PostgreSQL has divided, with what is left of its days.
    arguments:
      - name: days
        type: string
        description: SQL for its days.
      - name: microseconds
        type: string
        description: SQL for the rest of it.
      - name: divisor
        type: string
        description: SQL for a whole number that is not 0.
