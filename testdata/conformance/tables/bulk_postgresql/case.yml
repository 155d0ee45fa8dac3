about: "The PostgreSQL bulk loader keeps empty text, writes a Boolean as a digit and dates by their masks, and sends a Number and text for the server to read; its truncate does not restart a serial."
sources:
  bulk_postgresql_in: {name: varchar(10), flag: boolean, at: timestamp, x: "numeric(8,3)", n: varchar(5)}
targets:
  bulk_postgresql_out: {id: serial, name: varchar(10), flag: boolean, digit: integer, day: timestamp, moment: timestamp, full_time: timestamp, x: "numeric(8,2)", n: integer}
runs:
  - rows:
      bulk_postgresql_in:
        - ["", true, 2024-02-29 10:11:12.123456, 1.005, "12"]
        - ['a;"b', false, null, 2.125, null]
  - rows:
      bulk_postgresql_in:
        - [null, null, 2024-03-01 00:00:00, 3, " 7"]
