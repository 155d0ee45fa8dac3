macros:
  - name: kettle_sql_inexact
    description: Makes a decimal of a double that stands for one, and fails where its whole part has more digits than a double holds.
    arguments:
      - name: value
        type: string
        description: SQL for a double.
