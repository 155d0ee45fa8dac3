about: "Synchronize after merge applies inserts, updates and deletes in row order and skips other flags; with the lookup, a row that finds nothing takes the error hop and is passed on too."
sources:
  sync_in_order_in: {line: integer, op: varchar(10), id: integer, name: varchar(10), born: integer}
targets:
  sync_in_order_plain: {id: integer, name: varchar(10), born: integer, origin: "varchar(10) default 'sync'"}
  sync_in_order_checked: {id: integer, name: varchar(10), born: integer, origin: "varchar(10) default 'sync'"}
  sync_in_order_passed: {line: integer}
  sync_in_order_missed: {line: integer, code: varchar(10)}
runs:
  - rows:
      sync_in_order_in:
        - [1, changed, 1, a2, 1]
        - [2, deleted, 2, x, 2]
        - [3, changed, 2, b2, 3]
        - [4, new, 2, b3, 4]
        - [5, new, 4, d, 5]
        - [6, changed, 4, d2, 6]
        - [7, new, 4, d3, 7]
        - [8, identical, 3, zz, 8]
        - [9, new, 5, e, 9]
        - [10, deleted, 5, e, 10]
        - [11, identical, 6, f, 11]
        - [12, new, null, g, 12]
        - [13, deleted, null, g, 13]
      sync_in_order_plain:
        - [1, a, 0, old]
        - [2, b, 0, old]
        - [3, c, 0, old]
        - [3, c, 0, old]
      sync_in_order_checked:
        - [1, a, 0, old]
        - [2, b, 0, old]
        - [3, c, 0, old]
        - [3, c, 0, old]
  - rows:
      sync_in_order_in:
        - [14, deleted, 3, c, 14]
        - [15, changed, 4, "", 15]
