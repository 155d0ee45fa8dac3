about: One RENAME TABLE swaps two tables through a third name, so that one holds the night before, after MySQL's own ALTERs. Kettle takes out a comment that MySQL would run, and one that is not closed.
entry: main.kjb
database: mysql
sources:
  swap_three_way_src: {code: varchar(8), town: varchar(20), homes: integer}
targets:
  swap_three_way_live: {code: varchar(8), homes: int}
  swap_three_way_prior: {code: varchar(8), homes: int}
  swap_three_way_copy: {label: varchar(10), floors: int not null, homes: 'decimal(6,1)', note: varchar(4) not null}
runs:
- rows:
    swap_three_way_src: [[b, Bergen, 20], [a, Oslo, 10], [c, null, null]]
- rows:
    swap_three_way_src: [[d, Oslo, 5], [a, Molde, 30]]
