macros:
  - name: kettle_substring
    description: Gives the part of a text between two of Java's positions, as far as the text goes. Half of a character becomes `?`.
    arguments:
      - name: text
        type: string
        description: SQL for a text.
      - name: start
        type: string
        description: SQL for the first position, from 0.
      - name: end
        type: string
        description: SQL for the position after the last. By default the part runs to the end.
