about: In MySQL, the rows of one INSERT meet each other's keys in turn, under IGNORE, REPLACE and ON DUPLICATE KEY UPDATE.
entry: main.kjb
database: mysql
sources:
  "job_sql_duplicates_hits": {id: int primary key, page: varchar(8), n: int, who: varchar(8)}
targets:
  "job_sql_duplicates_first": {page: varchar(8) unique, who: varchar(8)}
  "job_sql_duplicates_last": {page: varchar(8) primary key, who: varchar(8), n: int default 7}
  "job_sql_duplicates_sums": {page: varchar(8) unique, n: int, first_who: varchar(8), last_who: varchar(8)}
runs:
  - rows:
      "job_sql_duplicates_hits": [[1, home, 1, ann], [2, cart, 2, bob], [3, home, 4, cy], [4, null, 8, di], [5, null, 16, ed], [6, help, null, flo], [7, help, 1, gus]]
      "job_sql_duplicates_last": [[cart, old, 1], [shop, old, 2], [help, old, 3]]
      "job_sql_duplicates_sums": [[cart, 100, old, old]]
  - rows:
      "job_sql_duplicates_hits": [[8, home, 32, hal], [9, news, 64, ivy], [10, home, 128, jo]]
