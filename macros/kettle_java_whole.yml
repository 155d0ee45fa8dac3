macros:
  - name: kettle_java_whole
    description: Cuts a double toward zero as Java's cast does. NaN gives 0, and a number that is too large the nearest that fits.
    arguments:
      - name: value
        type: string
        description: SQL for a double.
      - name: bits
        type: integer
        description: 64 for a long, or 32 for an int.
      - name: rounds
        type: bool
        description: Whether to round as Math.round does instead.
