about: Two Add sequence steps share a counter, and the second waits for the first. It also reads the table that is written before the wait.
sources:
  counter_shared_in_turn_src: {id: integer}
targets:
  counter_shared_in_turn_first: {id: integer, nr: integer}
  counter_shared_in_turn_second: {id: integer, nr: integer, next_nr: integer, found: integer}
runs:
- rows:
    counter_shared_in_turn_src:
    - [1]
    - [2]
    - [3]
