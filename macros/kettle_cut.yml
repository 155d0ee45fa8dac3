macros:
  - name: kettle_cut
    description: >-
      The part of a text that Strings cut takes. It is null where the text is shorter than `start`. As in Java, a character beyond U+FFFF
      counts twice, and half of one becomes a question mark.
    arguments:
      - name: text
        type: string
        description: SQL for a varchar.
      - name: start
        type: integer
        description: The characters to skip at the start, or, if negative, to leave off at the end.
      - name: end
        type: integer
        description: Where to stop, counted from the same end as `start`. With a `start` of 0, a negative `end` takes the last characters.
