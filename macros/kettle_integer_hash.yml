macros:
  - name: kettle_integer_hash
    description: Java's hash code of an Integer field, as a number from 0 to 2^32 - 1. That of null is 0.
    arguments:
      - name: number
        type: string
        description: SQL for a whole number.
