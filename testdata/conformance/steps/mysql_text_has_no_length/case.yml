about: A String from a query on MySQL has no length, so a script in compatibility mode does not pad it.
database: mysql
sources:
  mysql_text_has_no_length_src: {id: integer, label: varchar(8)}
targets:
  mysql_text_has_no_length_out: {id: integer, label: varchar(8), framed: varchar(20)}
runs:
- rows:
    mysql_text_has_no_length_src:
    - [1, ab]
    - [2, null]
