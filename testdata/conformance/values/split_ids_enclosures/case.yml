about: "Parts by ID, with and without it; enclosures, which stay and can swallow the rest; a delimiter of two characters; blanks, defaults and a name that is taken."
sources:
  split_ids_enclosures_in: {id: integer, a: text, b: text, c: text}
targets:
  split_ids_enclosures_out: {id: integer, k: text, n: integer, b: text, b_1: text, b3: text, price: double precision, plain: text, marked: text, all_md5: text}
runs:
  - rows:
      split_ids_enclosures_in:
        - [1, "n=1;k=x;k=y", "a,\"b,c\",d", "1,5::  ::n/a"]
        - [2, "k=;z", "\"a,b", "::x::N/A  "]
        - [3, "", "\"\"\",b\"x,y\",", " 2 :: y ::n"]
        - [4, "xk=1;n= 2", null, null]
