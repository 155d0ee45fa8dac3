macros:
  - name: kettle_json_native
    description: >-
      Gives a JSON number that Kettle's parser reads in the field's own type, so that no mask applies to it. For any other value it gives null.
    arguments:
      - name: value
        type: string
        description: SQL for the text of a valid JSON value.
      - name: type
        type: string
        description: bigint for a whole number past 32 bits, double for a fraction of up to 18 characters, or decimal for a longer one.
