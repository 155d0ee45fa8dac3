about: Metadata structure of stream gives every fact of the fields of a query, a constant and a sequence, and the count of rows. With no rows it gives none.
database: mysql
sources:
  structure_mysql_src: {id: integer, small: smallint, label: varchar(40), code: char(3), price: 'decimal(8,2)', ratio: double, day: date, at: datetime}
targets:
  structure_mysql_out: {place: integer, field: varchar(30), note: varchar(30), kind: varchar(20), size: integer, places: integer, origin: varchar(30), n: integer}
runs:
- rows:
    structure_mysql_src:
    - [1, 2, a, b, 1.5, 0.5, '2020-01-01', '2020-01-01 10:00:00']
    - [1, 2, a, b, 1.5, 0.5, '2020-01-01', '2020-01-01 10:00:00']
- rows:
    structure_mysql_src: []
