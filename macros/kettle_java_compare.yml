macros:
  - name: kettle_java_compare
    description: Compares texts as Java's compareTo does, by the first characters that differ or else by their lengths.
    arguments:
      - name: a
        type: string
        description: SQL for a text.
      - name: b
        type: string
        description: SQL for a text.
