about: Fuzzy match by each distance, with and without case, with a least distance, a null lookup value, emoji, and no lookup rows on the second night.
database: mysql
sources:
  fuzzy_distances_towns: {town: varchar(40), code: integer}
  fuzzy_distances_typed: {id: integer, typed: varchar(40)}
targets:
  fuzzy_distances_out: {id: integer, typed: varchar(40), swapped: varchar(80), swapped_by: integer, swapped_code: integer, exact: varchar(80), exact_by: integer,
    exact_code: integer, aligned: varchar(80), aligned_by: varchar(10), aligned_code: integer, listed: varchar(80)}
runs:
- rows:
    fuzzy_distances_towns:
    - [Marlow, 1]
    - [Düren, 2]
    - [Aberystwyth, 3]
    - [null, 4]
    - [😀😀 Bay, 5]
    fuzzy_distances_typed:
    - [1, Malrow]
    - [2, MARLOW]
    - [3, Marlow]
    - [4, Duren]
    - [5, bAerystwyht]
    - [6, x]
    - [7, '']
    - [8, null]
    - [9, 😀😁 Bay]
    - [10, 😀 Bay]
    - [11, Malrow]
- rows:
    fuzzy_distances_towns: []
