macros:
  - name: kettle_empty_as_null
    description: Null for empty text, and otherwise the value, as Kettle writes it. For a column whose type was not known when generating.
    arguments:
      - name: value
        type: string
        description: SQL for a value of any type but binary.
