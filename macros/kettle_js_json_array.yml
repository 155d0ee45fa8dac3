macros:
  - name: kettle_js_json_array
    description: Spells an array of texts as JSON.
    arguments:
      - name: texts
        type: string
        description: SQL for an array of texts that are not null.
