macros:
  - name: kettle_format_date
    description: Prints a date by a Java mask, in English.
    arguments:
      - name: value
        type: string
        description: SQL for a date or a timestamp.
      - name: mask
        type: string
        description: Literal text and any of `yyyy yy M MM MMM MMMM d dd DDD EEE EEEE H HH h hh a m mm s ss SSS`.
