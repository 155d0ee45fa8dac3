macros:
  - name: kettle_js_parse_long
    description: "Java's `Long.parseLong`, with null where that throws."
    arguments:
      - name: text
        type: string
        description: "SQL for a varchar."
