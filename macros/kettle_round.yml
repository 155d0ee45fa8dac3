macros:
  - name: kettle_round
    description: Rounds the decimal digits of a number as Java's BigDecimal does. A decimal gives a `decimal(38, 18)`, and a double a double.
    arguments:
      - name: value
        type: string
        description: SQL for a number.
      - name: places
        type: string
        description: SQL for the number of places, which may be negative.
      - name: mode
        type: string
        description: "`half_ceiling`, `half_up`, `half_down`, `half_even`, `up`, `down`, `ceiling` or `floor`."
      - name: type
        type: string
        description: "`double` or `decimal`."
