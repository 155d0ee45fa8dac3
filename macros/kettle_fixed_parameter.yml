macros:
  - name: kettle_fixed_parameter
    description: Stops dbt if a var changes a Kettle parameter whose value decided something when the models were generated. It prints nothing.
    arguments:
      - name: name
        type: string
        description: The parameter's name.
      - name: value
        type: string
        description: The value that the models hold for.
      - name: package
        type: string
        description: The name of its package.
