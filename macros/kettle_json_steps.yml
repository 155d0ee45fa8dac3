macros:
  - name: kettle_json_steps
    description: Goes on from what `kettle_json_path` has found, so that paths with one start follow it once.
    arguments:
      - name: values
        type: string
        description: SQL for an array of JSON texts.
      - name: steps
        type: list[string]
        description: The further steps, as for `kettle_json_path`.
      - name: missing_as_null
        type: bool
        description: Whether an object that lacks the last key gives a null.
