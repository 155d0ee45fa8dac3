macros:
  - name: kettle_once
    description: >-
      Keeps a macro from repeating a long argument. Its `call` block is given the value itself if that is short, and else a name for it.
      The block's SQL must use nothing else of the row.
    arguments:
      - name: value
        type: string
        description: SQL for the value.
