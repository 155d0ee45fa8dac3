about: Dimensions with every kind of field take several rows for a member, null keys and empty texts over four nights, with and without the cache. Columns that no field fills get their defaults.
sources:
  dim_busy_batches_src: {line: integer, site: integer, code: varchar(3), dept: varchar(9), phone: integer, name: varchar(9), as_of: timestamp}
  dim_busy_batches_once_src: {id: integer primary key, dept: varchar(9), phone: integer, name: varchar(9), as_of: date}
targets:
  dim_busy_batches_uncached: {tk: bigint primary key, version: smallint, date_from: timestamp, date_to: timestamp(0), site: integer, code: varchar(3), dept: varchar(9), phone: integer, name: varchar(9),
    is_current: boolean, origin: varchar(5) not null default 'erp'}
  dim_busy_batches_cached: {tk: bigint primary key, version: smallint, date_from: timestamp, date_to: timestamp(0), site: integer, code: varchar(3), dept: varchar(9), phone: integer, name: varchar(9), is_current: boolean
      default false}
  dim_busy_batches_in_place: {tk: bigint primary key, version: smallint, date_from: timestamp, date_to: timestamp(0), site: integer, code: varchar(3), dept: varchar(9), phone: integer, updated: timestamp}
  dim_busy_batches_one_each: {tk: integer, version: integer, date_from: date, date_to: date, id: integer, dept: varchar(9), phone: integer, name: varchar(9)}
runs:
- rows:
    dim_busy_batches_src:
    - [0, 2, b, sales, 202, Jon, '2024-01-01 08:30:00']
    - [1, 1, a, sales, 202, John, '2024-01-02 08:30:00']
    - [2, 1, b, sales, null, Jon, '2024-01-03 08:30:00']
    - [3, 1, a, sales, 202, Jon, '2024-01-04 08:30:00']
    - [4, 1, b, sales, null, Jon, '2024-01-05 08:30:00']
    - [5, 1, b, audit, null, Jon, '2024-01-06 08:30:00']
    - [6, 1, a, sales, 202, Jon, '2024-01-07 08:30:00']
    - [7, 2, b, '', 101, Jon, '2024-01-08 08:30:00']
    - [8, 2, b, '', 101, Jon, '2024-01-09 08:30:00']
    - [9, 2, a, null, 202, John, '2024-01-10 08:30:00']
    - [10, 2, b, '', 101, Jon, '2024-01-11 08:30:00']
    - [11, 2, b, '', null, Jon, '2024-01-12 08:30:00']
    - [12, 2, a, null, 202, John, '2024-01-13 08:30:00']
    - [13, 1, a, sales, 202, Jon, '2024-01-14 08:30:00']
    dim_busy_batches_once_src:
    - [1, null, 202, John, '2024-01-01']
    - [2, null, 202, John, '2024-01-02']
    - [3, sales, 101, John, '2024-01-03']
    - [4, audit, 101, John, '2024-01-04']
    - [5, null, null, Jon, '2024-01-05']
    - [6, audit, 202, Jon, '2024-01-06']
- rows:
    dim_busy_batches_src:
    - [0, 1, b, audit, 202, Jon, '2024-02-01 08:30:00']
    - [1, 1, b, null, 202, Jon, '2024-02-02 08:30:00']
    - [2, 2, a, sales, 202, John, '2024-02-03 08:30:00']
    - [3, 1, a, sales, 202, John, '2024-02-04 08:30:00']
    - [4, 1, a, sales, 202, John, '2024-02-05 08:30:00']
    - [5, 2, null, audit, null, John, '2024-02-06 08:30:00']
    - [6, 2, b, '', 202, Jon, '2024-02-07 08:30:00']
    - [7, 1, b, null, 202, John, '2024-02-08 08:30:00']
    - [8, 2, a, null, 202, John, '2024-02-09 08:30:00']
    - [9, 2, a, null, 202, John, '2024-02-10 08:30:00']
    - [10, 1, b, null, 202, John, '2024-02-11 08:30:00']
    - [11, 2, b, '', 202, Jon, '2024-02-12 08:30:00']
    - [12, 2, a, null, null, John, '2024-02-13 08:30:00']
    - [13, 2, b, '', 202, Jon, '2024-02-14 08:30:00']
    dim_busy_batches_once_src:
    - [1, null, 202, Jon, '2024-02-01']
    - [3, sales, 101, John, '2024-02-03']
    - [4, audit, 101, Jon, '2024-02-04']
    - [5, null, null, Jon, '2024-02-05']
- rows:
    dim_busy_batches_src:
    - [0, 2, null, audit, null, John, '2024-03-01 08:30:00']
    - [1, 1, a, '', 202, Jon, '2024-03-02 08:30:00']
    - [2, 1, b, null, 101, Jon, '2024-03-03 08:30:00']
    - [3, 2, a, null, null, John, '2024-03-04 08:30:00']
    - [4, 1, a, null, 202, Jon, '2024-03-05 08:30:00']
    - [5, 2, a, null, null, John, '2024-03-06 08:30:00']
    - [6, 2, a, null, null, John, '2024-03-07 08:30:00']
    - [7, 2, a, null, null, John, '2024-03-08 08:30:00']
    - [8, 2, b, '', 202, Jon, '2024-03-09 08:30:00']
    - [9, 1, a, null, 202, Jon, '2024-03-10 08:30:00']
    - [10, 2, null, audit, null, John, '2024-03-11 08:30:00']
    - [11, 2, b, '', 202, Jon, '2024-03-12 08:30:00']
    - [12, 2, b, '', 202, Jon, '2024-03-13 08:30:00']
    - [13, 2, b, '', 202, Jon, '2024-03-14 08:30:00']
    dim_busy_batches_once_src:
    - [2, audit, null, John, '2024-03-02']
    - [3, sales, 101, John, '2024-03-03']
    - [4, sales, 202, Jon, '2024-03-04']
    - [5, audit, null, Jon, '2024-03-05']
    - [6, audit, 202, John, '2024-03-06']
- rows:
    dim_busy_batches_src:
    - [0, 1, a, null, 202, Jon, '2024-04-01 08:30:00']
    - [1, 1, a, '', 202, Jon, '2024-04-02 08:30:00']
    - [2, 1, b, null, 101, Jon, '2024-04-03 08:30:00']
    - [3, 2, b, '', 202, Jon, '2024-04-04 08:30:00']
    - [4, 2, b, '', 101, Jon, '2024-04-05 08:30:00']
    - [5, 2, null, '', null, John, '2024-04-06 08:30:00']
    - [6, 2, b, '', 101, Jon, '2024-04-07 08:30:00']
    - [7, 1, a, '', 101, Jon, '2024-04-08 08:30:00']
    - [8, 1, b, null, 101, Jon, '2024-04-09 08:30:00']
    - [9, 2, a, sales, null, John, '2024-04-10 08:30:00']
    - [10, 1, b, null, 101, Jon, '2024-04-11 08:30:00']
    - [11, 1, a, '', null, Jon, '2024-04-12 08:30:00']
    - [12, 1, b, null, null, Jon, '2024-04-13 08:30:00']
    - [13, 2, a, sales, null, John, '2024-04-14 08:30:00']
    dim_busy_batches_once_src:
    - [1, null, 202, John, '2024-04-01']
    - [2, audit, null, John, '2024-04-02']
    - [3, sales, null, John, '2024-04-03']
    - [4, sales, 202, John, '2024-04-04']
    - [5, audit, null, Jon, '2024-04-05']
    - [6, null, 202, John, '2024-04-06']
