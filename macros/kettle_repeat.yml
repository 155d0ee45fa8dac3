macros:
  - name: kettle_repeat
    description: Changes a value a number of times, as a loop does.
    arguments:
      - name: times
        type: string
        description: SQL for a whole number that is not negative.
      - name: start
        type: string
        description: SQL for the first value.
      - name: step
        type: string
        description: SQL for the next value, of the same type. In it `_state` is the value so far, and `_turn` counts from 1.
