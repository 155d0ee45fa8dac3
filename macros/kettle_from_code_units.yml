macros:
  - name: kettle_from_code_units
    description: Undoes `kettle_code_units`. It fails if a character has lost one of its halves.
    arguments:
      - name: text
        type: string
        description: SQL for a part of what `kettle_code_units` gave.
