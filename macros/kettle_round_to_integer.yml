macros:
  - name: kettle_round_to_integer
    description: Converts a Number to an Integer as Kettle does, with halves toward positive infinity.
    arguments:
      - name: value
        type: string
        description: SQL for a double or a decimal.
