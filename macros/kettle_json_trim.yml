macros:
  - name: kettle_json_trim
    description: Takes JSON's white space off both ends of a text.
    arguments:
      - name: text
        type: string
        description: SQL for a varchar.
