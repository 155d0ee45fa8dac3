macros:
  - name: kettle_quotient_as_integer
    description: Rounds as Java's Math.round does, where zero by zero gives 0 and any other division by zero the largest or smallest bigint.
    arguments:
      - name: quotient
        type: string
        description: SQL for a double.
