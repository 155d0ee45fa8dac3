macros:
  - name: kettle_number_order
    description: Gives a double by which SQL compares as Kettle does. Negative zero is less than zero, and NaN equals itself and is the greatest.
    arguments:
      - name: number
        type: string
        description: SQL for a double.
