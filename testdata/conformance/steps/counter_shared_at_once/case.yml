about: Two branches draw from one counter at the same time, one of them in two copies. Whoever comes first, each number is given once.
sources:
  counter_shared_at_once_src: {id: integer}
targets:
  counter_shared_at_once_out: {nr: integer}
runs:
- rows:
    counter_shared_at_once_src:
    - [1]
    - [2]
    - [3]
