macros:
  - name: kettle_js_marked
    description: "The array of the parts of a text that stand between two U+FFFF, with which a replacement has marked each match."
    arguments:
      - name: text
        type: string
        description: "SQL for a varchar."
