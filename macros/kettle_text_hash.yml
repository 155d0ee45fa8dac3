macros:
  - name: kettle_text_hash
    description: Java's hash code of a String field, as a number from 0 to 2^32 - 1. That of null is 0.
    arguments:
      - name: text
        type: string
        description: SQL for a varchar.
