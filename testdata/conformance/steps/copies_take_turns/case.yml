about: Each copy of a step has a turn when rows are dealt out, and a script in three copies remembers only the rows of its own share.
entry: main.kjb
sources:
  copies_take_turns_src: {id: integer, label: varchar(20)}
targets:
  copies_take_turns_kept: {id: integer, label: varchar(20), seen: varchar(20)}
  copies_take_turns_twice: {id: integer, label: varchar(20)}
  copies_take_turns_once: {id: integer, label: varchar(20)}
runs:
- rows:
    copies_take_turns_src:
    - [1, a]
    - [2, b]
    - [3, null]
    - [4, null]
    - [5, e]
    - [6, null]
    - [7, null]
    - [8, null]
