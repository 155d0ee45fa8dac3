macros:
  - name: kettle_json_masked
    description: Gives the text that a numeric field of JSON input reads by its mask. It is null where `kettle_json_native` gives the number.
    arguments:
      - name: value
        type: string
        description: SQL for the text of a valid JSON value.
      - name: type
        type: string
        description: The field's type, as for `kettle_json_native`.
