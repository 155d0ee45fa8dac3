macros:
  - name: kettle_json_fault
    description: Says what is wrong with a JSON text, or gives null. It is `cut short` if it is the start of a valid object or array,
      `loosely spelled` if it may only have a spare comma or an odd number, `unreadable` if it is nested more than 20 deep or escapes
      a zero or half of a character, and else `malformed`.
    arguments:
      - name: text
        type: string
        description: SQL for a varchar.
