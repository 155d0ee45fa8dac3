macros:
  - name: kettle_piece
    description: Gives an element of an array, or null past its end.
    arguments:
      - name: pieces
        type: string
        description: SQL for an array.
      - name: index
        type: string
        description: SQL for a position, from 0.
