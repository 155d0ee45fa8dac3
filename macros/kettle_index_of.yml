macros:
  - name: kettle_index_of
    description: Finds a text in another, as Java's indexOf does. It counts from 0, and gives -1 for none.
    arguments:
      - name: text
        type: string
        description: SQL for a text.
      - name: sought
        type: string
        description: SQL for the text to find.
      - name: start
        type: string
        description: SQL for the position to start at.
      - name: last
        type: bool
        description: Whether to find the last place instead.
