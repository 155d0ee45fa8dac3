macros:
  - name: kettle_iterate
    description: Computes a value again and again, each time from the one before.
    arguments:
      - name: name
        type: string
        description: The name under which the body sees the value before.
      - name: first
        type: string
        description: SQL for the first value, of the very type that the body gives.
      - name: times
        type: string
        description: SQL for a whole number from 0 to 10,000.
      - name: body
        type: string
        description: SQL for the next value.
