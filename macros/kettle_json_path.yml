macros:
  - name: kettle_json_path
    description: Lists the JSON texts of the values that a path of the JSON input step finds.
    arguments:
      - name: value
        type: string
        description: SQL for the text of a valid JSON value, with no white space around it.
      - name: steps
        type: list[string]
        description: 'The steps of the path: `.key`, `*`, `..`, `[0]`, `[0,2]`, `[1:3]`, or a filter such as `?a.b > 1`, whose parts
          `&&` may join.'
      - name: missing_as_null
        type: bool
        description: Whether an object that lacks the last key gives a null.
