macros:
  - name: kettle_java_trim
    description: Takes blanks and control characters off both ends of a text, as Java's trim does.
    arguments:
      - name: text
        type: string
        description: SQL for a text.
