about: The two sides of a filter meet again. One divides by what is zero on the other, and reads texts that are no numbers there. Such a text on its own
  side fails the run.
sources:
  branches_meet_again_src: {id: integer primary key, total: integer, parts: integer, size: varchar(10)}
targets:
  branches_meet_again_out: {id: integer, share: integer, size: integer}
runs:
- rows:
    branches_meet_again_src:
    - [1, 9, 3, '4']
    - [2, 5, 0, none]
    - [3, 7, null, n/a]
    - [4, null, 2, null]
- rows:
    branches_meet_again_src:
    - [1, 9, 3, four]
  fails: '"four" is no Integer.'
