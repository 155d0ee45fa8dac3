about: Fuzzy match by Metaphone, and the same code from the Calculator.
sources:
  fuzzy_metaphone_towns: {town: varchar(40), code: integer}
  fuzzy_metaphone_typed: {id: integer, typed: varchar(40)}
targets:
  fuzzy_metaphone_out: {id: integer, typed: varchar(40), heard: varchar(40), heard_by: varchar(10), heard_code: integer, own: varchar(10)}
runs:
- rows:
    fuzzy_metaphone_towns:
    - [Knighton, 1]
    - [Whitchurch, 2]
    - [Philipstown, 3]
    - [Edgeware, 4]
    fuzzy_metaphone_typed:
    - [1, Nyton]
    - [2, witchurch]
    - [3, Filipstone]
    - [4, Ejwear]
    - [5, Xanten]
    - [6, Thumb]
    - [7, School]
    - [8, e]
    - [9, null]
