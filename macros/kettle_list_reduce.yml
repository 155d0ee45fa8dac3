macros:
  - name: kettle_list_reduce
    description: >-
      Folds an array of texts into one text, from its first element on.
    arguments:
      - name: list
        type: string
        description: SQL for an array of texts.
      - name: first
        type: string
        description: SQL for the text to start from.
      - name: body
        type: string
        description: SQL for the next state, which sees the last as `_state` and the element as `_next`.
