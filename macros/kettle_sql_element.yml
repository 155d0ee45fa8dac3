macros:
  - name: kettle_sql_element
    description: Takes one element of an array.
    arguments:
      - name: array
        type: string
        description: SQL for an array.
      - name: position
        type: string
        description: SQL for a position within the array, from 1, or for null.
