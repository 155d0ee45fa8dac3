macros:
  - name: kettle_json
    description: Gives a JSON text without the white space around it, and fails if it is not valid or is past the limits of `kettle_json_fault`.
      The other JSON macros take such a text, and keep its spelling.
    arguments:
      - name: text
        type: string
        description: SQL for a varchar.
