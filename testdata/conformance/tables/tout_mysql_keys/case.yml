about: "On MySQL an auto-increment column carries on even after Table output's truncate, which is a delete; generated keys come back in the stream, text is read as numbers and dates, and a fraction of a second is cut."
database: mysql
sources:
  tout_mysql_keys_in: {line: integer, qty: varchar(10), day: varchar(20), at: datetime(3), flag: boolean, x: "numeric(6,2)", pad: varchar(5)}
targets:
  tout_mysql_keys_appended: {id: integer auto_increment primary key, qty: integer, day: date, at: datetime, flag: varchar(5), x: integer, pad: char(4)}
  tout_mysql_keys_links: {id: bigint auto_increment primary key, line: integer, parent: bigint}
runs:
  - rows:
      tout_mysql_keys_in:
        - [1, "12", 2024-02-29, 2024-01-01 10:00:00.999, 1, 2.50, "a "]
        - [2, "2.5", 2024/03/01, null, 0, -3.50, null]
  - rows:
      tout_mysql_keys_in:
        - [3, "", null, 2024-01-01 23:59:59.500, null, 0.49, " b"]
