macros:
  - name: kettle_sql_right
    description: Takes the last characters of a text.
    arguments:
      - name: text
        type: string
        description: SQL for a text.
      - name: size
        type: string
        description: SQL for a whole number that is not negative.
