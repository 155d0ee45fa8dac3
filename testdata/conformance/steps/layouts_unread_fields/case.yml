about: Three hops differ in the name, the type and the number of fields that nothing reads. Their rows pass a Dummy, a sort and a calculation into an Insert
  / update.
database: mysql
sources:
  layouts_unread_fields_src: {id: integer, label: varchar(20), day: date}
targets:
  layouts_unread_fields_out: {id: integer, label: varchar(20), twice: integer}
runs:
- rows:
    layouts_unread_fields_src:
    - [1, a, '2020-01-01']
    - [2, b, null]
    - [3, c, '2020-01-03']
