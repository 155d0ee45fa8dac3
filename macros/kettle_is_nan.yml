macros:
  - name: kettle_is_nan
    description: Tells whether a double is NaN. It is false for null.
    arguments:
      - name: number
        type: string
        description: SQL for a double.
