about: Fuzzy match by Soundex and Refined Soundex, which return their fields even without "closer value". A list of equal values shows its separator, which
  is the word null if none is given.
entry: main.kjb
sources:
  fuzzy_sounds_towns: {town: varchar(40), code: integer}
  fuzzy_sounds_typed: {id: integer, typed: varchar(40)}
targets:
  fuzzy_sounds_out: {id: integer, typed: varchar(40), plain: varchar(40), plain_by: varchar(10), plain_code: integer, refined: varchar(40), refined_code: integer}
  fuzzy_sounds_lists: {id: integer, typed: varchar(40), parted: varchar(80), joined: varchar(80)}
runs:
- rows:
    fuzzy_sounds_towns:
    - [Marlow, 1]
    - [Ashcroft, 2]
    - [Leeds, 3]
    fuzzy_sounds_typed:
    - [1, Merlo]
    - [2, marlow]
    - [3, Ashcraft]
    - [4, Lids]
    - [5, Leeds]
    - [6, '42']
    - [7, null]
