macros:
  - name: kettle_not_nan
    description: Gives a double as it is. It fails on NaN.
    arguments:
      - name: number
        type: string
        description: SQL for a double.
