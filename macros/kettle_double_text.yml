macros:
  - name: kettle_double_text
    description: Prints a double as Java's Double.toString does, such as `12.0` or `1.0E7`.
    arguments:
      - name: value
        type: string
        description: SQL for a double.
