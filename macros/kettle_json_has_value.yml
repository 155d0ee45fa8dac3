macros:
  - name: kettle_json_has_value
    description: Says whether a list of JSON texts holds any but JSON's null.
    arguments:
      - name: values
        type: string
        description: SQL for an array of JSON texts.
