about: Fuzzy match by Jaro, Jaro-Winkler and pair letters. Texts with nothing in common find nothing, and two empty ones match.
sources:
  fuzzy_similarities_towns: {town: varchar(40), code: integer}
  fuzzy_similarities_typed: {id: integer, typed: varchar(40)}
targets:
  fuzzy_similarities_out: {id: integer, typed: varchar(40), jaro: varchar(80), jaro_by: double precision, jaro_code: integer, winkler: varchar(80), winkler_by: double
      precision, winkler_code: integer, pairs: varchar(80), pairs_by: double precision, pairs_code: integer, listed: varchar(80)}
runs:
- rows:
    fuzzy_similarities_towns:
    - [Marlow, 1]
    - [Bad Düben, 2]
    - [Aberystwyth, 3]
    - [null, 4]
    - [Q, 5]
    fuzzy_similarities_typed:
    - [1, Malrow]
    - [2, MARLOW]
    - [3, bad duben]
    - [4, Düben Bad]
    - [5, Aberistwith]
    - [6, zz]
    - [7, '']
    - [8, null]
    - [9, q]
    - [10, Marlowe on Thames]
