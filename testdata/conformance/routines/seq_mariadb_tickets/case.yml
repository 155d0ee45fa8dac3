about: MariaDB's two ways to draw from a sequence, and an AUTO_INCREMENT that a job sets after a delete.
entry: main.kjb
database: mysql
definitions: [CREATE SEQUENCE seq_mariadb_tickets_no START WITH 20 INCREMENT BY 5]
sources:
  seq_mariadb_tickets_src: {code: varchar(8), town: varchar(20), homes: integer}
targets:
  seq_mariadb_tickets_out: {place: bigint, code: varchar(8)}
  seq_mariadb_tickets_fresh: {id: int auto_increment primary key, code: varchar(8)}
runs:
- rows:
    seq_mariadb_tickets_src: [[b, Bergen, 20], [a, Oslo, 10], [c, null, null]]
- rows:
    seq_mariadb_tickets_src: [[d, Oslo, 5], [a, Molde, 30]]
