macros:
  - name: kettle_piece_count
    description: Counts the pieces that Java's split returns, which leaves out empty ones at the end.
    arguments:
      - name: pieces
        type: string
        description: SQL for an array of texts.
      - name: trailing
        type: bool
        description: Whether to count those too.
