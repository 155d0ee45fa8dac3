macros:
  - name: kettle_sql_substring
    description: Takes part of a text, for a start or a size that may be 0 or negative.
    arguments:
      - name: text
        type: string
        description: SQL for a text.
      - name: start
        type: string
        description: SQL for the position of the first character, from 1.
      - name: size
        type: string
        description: SQL for how many characters to take. By default, all the rest.
      - name: rules
        type: string
        description: What a start below 1 means. By the standard it uses up some of the size; in mysql and sqlite a negative one counts from the end.
