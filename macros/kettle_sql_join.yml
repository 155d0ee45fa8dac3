macros:
  - name: kettle_sql_join
    description: Joins the texts that `array_agg` has gathered, as `string_agg` and `group_concat` do.
    arguments:
      - name: texts
        type: string
        description: SQL for an array of texts without nulls.
      - name: separator
        type: string
        description: SQL for the text between two.
      - name: distinct
        type: bool
        description: Keeps only the first of equal texts.
