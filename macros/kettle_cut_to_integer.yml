macros:
  - name: kettle_cut_to_integer
    description: Converts a BigNumber to an Integer as Kettle does, cutting toward zero.
    arguments:
      - name: value
        type: string
        description: SQL for a decimal or a double.
