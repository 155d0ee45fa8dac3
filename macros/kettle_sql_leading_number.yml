macros:
  - name: kettle_sql_leading_number
    description: "Reads text as MySQL reads a number: by its leading digits, and as 0 if there are none."
    arguments:
      - name: text
        type: string
        description: SQL for a text.
      - name: type
        type: string
        description: The result's SQL type. For bigint only the digits before a point are read.
