about: Insert / update and Update take repeated and null keys over three nights, into tables with serial numbers, defaults and repeated keys. A text that is only inserted may be too long in a row that is
  found.
sources:
  insupd_busy_batches_src: {line: integer, id: integer, code: varchar(3), note: varchar(9), qty: smallint}
  insupd_busy_batches_long_src: {id: integer, note: varchar(20), qty: integer}
targets:
  insupd_busy_batches_numbered: {nr: serial primary key, id: integer, code: varchar(3), note: varchar(9), qty: smallint, origin: char(4) not null default 'erp'}
  insupd_busy_batches_nulls_match: {id: integer, code: varchar(3), note: varchar(9), qty: smallint}
  insupd_busy_batches_skipping: {id: integer, code: varchar(3), note: varchar(9), qty: smallint}
  insupd_busy_batches_ignoring: {id: integer, code: varchar(3), note: varchar(9), qty: smallint}
  insupd_busy_batches_short: {id: integer primary key, note: varchar(4), qty: integer}
runs:
- rows:
    insupd_busy_batches_src:
    - [0, 1, null, x, 2]
    - [1, 4, a, x, 1]
    - [2, null, b, x, null]
    - [3, 1, a, null, 1]
    - [4, 4, a, y, null]
    - [5, 1, null, null, 1]
    - [6, 1, b, null, 2]
    - [7, 3, a, x, 1]
    - [8, 2, null, y, null]
    - [9, 2, a, '', 1]
    - [10, 1, a, x, null]
    - [11, 2, a, null, null]
    - [12, 3, null, null, null]
    - [13, 4, a, x, 2]
    insupd_busy_batches_skipping:
    - [1, a, '', 1]
    - [1, a, old, 2]
    - [2, null, old, 9]
    - [null, null, '', 9]
    - [9, z, kept, 9]
    insupd_busy_batches_ignoring:
    - [1, a, '', 1]
    - [1, a, old, 2]
    - [2, null, old, 9]
    - [null, null, '', 9]
    - [9, z, kept, 9]
    insupd_busy_batches_nulls_match:
    - [1, a, '', 1]
    - [1, a, old, 2]
    - [2, null, old, 9]
    - [null, null, '', 9]
    - [9, z, kept, 9]
    insupd_busy_batches_short:
    - [1, kept, 0]
    - [2, kept, 0]
    insupd_busy_batches_long_src:
    - [1, far too long, 5]
    - [3, fits, 6]
    - [3, far too long, 7]
- rows:
    insupd_busy_batches_src:
    - [0, 5, a, x, 1]
    - [1, 3, null, x, 2]
    - [2, 5, b, y, 1]
    - [3, null, a, null, 1]
    - [4, 1, null, y, 2]
    - [5, 1, null, y, 1]
    - [6, 2, b, '', 1]
    - [7, 1, null, '', 2]
    - [8, null, a, '', null]
    - [9, 2, a, null, 1]
    - [10, 1, a, null, 2]
    - [11, 1, null, y, 2]
    - [12, 1, b, y, 1]
    - [13, 3, null, '', 2]
- rows:
    insupd_busy_batches_src:
    - [0, 1, a, x, 1]
    - [1, 1, a, y, 2]
    - [2, 6, b, x, 1]
    - [3, null, null, y, 2]
    - [4, 2, b, '', 1]
    - [5, 2, a, x, 2]
    - [6, null, a, y, 2]
    - [7, 6, null, x, 2]
    - [8, 3, null, y, 2]
    - [9, null, null, y, 2]
    - [10, 1, a, null, 2]
    - [11, null, a, x, 1]
    - [12, 6, a, y, 1]
    - [13, 1, a, null, null]
