about: Metadata structure of stream keeps the comments and lengths of fields that Select values renames, and shows a length that it sets.
sources:
  structure_after_select_src: {id: integer, label: varchar(40), note: varchar(30), price: 'numeric(8,2)'}
targets:
  structure_after_select_out: {place: integer, field: varchar(30), note: varchar(30), size: integer, places: integer}
runs:
- rows:
    structure_after_select_src:
    - [1, a, b, 1.5]
