macros:
  - name: kettle_map_pieces
    description: Cuts a text into the matches of a regular expression, changes each, and joins them.
    arguments:
      - name: text
        type: string
        description: SQL for a varchar.
      - name: pattern
        type: string
        description: A regular expression that both engines accept. It should match all of the text, piece by piece.
      - name: change
        type: string
        description: SQL for the new piece, which sees the old one as `_piece`.
