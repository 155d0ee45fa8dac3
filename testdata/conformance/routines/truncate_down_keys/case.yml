about: TRUNCATE CASCADE empties a child and a grandchild, restarts their serial columns, and spares the table that the parent refers to.
entry: main.kjb
definitions:
- ALTER TABLE truncate_down_keys_towns ADD FOREIGN KEY (land) REFERENCES truncate_down_keys_lands (land)
- ALTER TABLE truncate_down_keys_streets ADD FOREIGN KEY (code) REFERENCES truncate_down_keys_towns (code)
- ALTER TABLE truncate_down_keys_homes ADD FOREIGN KEY (street) REFERENCES truncate_down_keys_streets (id)
sources:
  truncate_down_keys_src: {code: varchar(8), town: varchar(20), homes: integer}
targets:
  truncate_down_keys_lands: {land: integer primary key}
  truncate_down_keys_towns: {code: varchar(8) primary key, land: integer}
  truncate_down_keys_streets: {id: serial primary key, code: varchar(8)}
  truncate_down_keys_homes: {street: integer}
runs:
- rows:
    truncate_down_keys_src: [[b, Bergen, 20], [a, Oslo, 10], [c, null, null]]
- rows:
    truncate_down_keys_src: [[d, Oslo, 5], [a, Molde, 30]]
