macros:
  - name: kettle_split_enclosed
    description: >-
      `kettle_split_part` for a text in which a delimiter between enclosures does not count. The enclosures stay in the part.
    arguments:
      - name: text
        type: string
        description: SQL for a varchar.
      - name: part
        type: integer
        description: The position, from 1.
      - name: delimiter
        type: string
        description: One character.
      - name: enclosure
        type: string
        description: Another.
