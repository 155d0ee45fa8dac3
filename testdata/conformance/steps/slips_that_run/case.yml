about: 'Slips that Kettle puts up with: targets and feeders that were deleted, a broken filter that no row reaches, an unreadable constant, a calculation
  with no B or of a later field, an undefined name in a branch, and an Update of no column. The last fails on a missing key.'
sources:
  slips_that_run_src: {id: integer, label: varchar(20), at: timestamp}
  slips_that_run_known: {id: integer}
targets:
  slips_that_run_out: {id: integer, label: varchar(20), sum: integer, early: integer, late: integer, since: timestamp, shout: varchar(20), is_known: boolean,
    swaps: integer}
runs:
- rows:
    slips_that_run_src:
    - [1, ab, '2020-01-01 10:00:00']
    - [2, ba, '2020-01-02 10:00:00']
    - [3, cab, '2020-01-03 10:00:00']
    slips_that_run_known:
    - [2]
- rows:
    slips_that_run_src:
    - [4, d, '2020-01-01 10:00:00']
  fails: The Update finds no row for 4.
