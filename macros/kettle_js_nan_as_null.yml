macros:
  - name: kettle_js_nan_as_null
    description: "Gives null for NaN, which the engines compare differently."
    arguments:
      - name: number
        type: string
        description: "SQL for a double."
