about: A catch sees the variables as the failure left them, finally runs on a return, a failure in a catch takes the error hop, and toISOString gives UTC.
time_zone: Europe/Berlin
sources:
  js_try_finally_src: {id: integer, day: text}
targets:
  js_try_finally_dated: {id: integer, trail: text, way: text, iso: text, minutes: bigint, cube: bigint}
  js_try_finally_bad: {id: integer}
runs:
- rows:
    js_try_finally_src:
    - [1, '2021-01-05']
    - [2, '2021-07-05']
    - [3, soon]
    - [4, null]
