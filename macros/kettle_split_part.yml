macros:
  - name: kettle_split_part
    description: >-
      One part of a text, as Split fields takes it. It is null where the part is empty or missing.
    arguments:
      - name: text
        type: string
        description: SQL for a varchar.
      - name: delimiter
        type: string
        description: SQL for the delimiter, which must not be empty.
      - name: part
        type: integer
        description: The position, from 1.
