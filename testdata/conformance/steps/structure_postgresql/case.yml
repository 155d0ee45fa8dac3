about: Metadata structure of stream gives every fact of the fields of a query, a constant and a sequence, and the count of rows. With no rows it gives none.
sources:
  structure_postgresql_src: {id: integer, big: bigint, label: varchar(40), price: 'numeric(8,2)', wide: 'numeric(20,4)', ratio: double precision, day: date,
    at: timestamp, ok: boolean, body: text}
targets:
  structure_postgresql_out: {place: integer, field: varchar(30), note: varchar(30), kind: varchar(20), size: integer, places: integer, origin: varchar(30),
    n: integer}
runs:
- rows:
    structure_postgresql_src:
    - [1, 2, a, 1.5, 2.5, 0.5, '2020-01-01', '2020-01-01 10:00:00', true, b]
    - [1, 2, a, 1.5, 2.5, 0.5, '2020-01-01', '2020-01-01 10:00:00', true, b]
- rows:
    structure_postgresql_src: []
