macros:
  - name: kettle_code_units
    description: Puts the noncharacter U+FFFF before each character beyond it, so that positions count as in Java.
    arguments:
      - name: text
        type: string
        description: SQL for a text.
