about: "A fully loaded cache compares as Kettle does: null finds null, and is less than any value. Without it the database compares, keys take the column's type, and the order by picks the match."
sources:
  dblookup_loaded_cache_in: {id: integer, code: varchar(5), n: "numeric(6,1)", text: varchar(5)}
  dblookup_loaded_cache_ref: {code: varchar(5), n: integer, label: varchar(10), rank: integer}
targets:
  dblookup_loaded_cache_out: {id: integer, cached: varchar(10), below: varchar(10), rounded: varchar(10), parsed: varchar(10), best: varchar(10), liked: varchar(10)}
runs:
  - rows:
      dblookup_loaded_cache_in:
        - [1, a, 7.5, "007"]
        - [2, null, null, null]
        - [3, "", -3.5, "-3"]
        - [4, "s%", 100, "8"]
        - [5, b, -9, ""]
      dblookup_loaded_cache_ref:
        - [a, 7, seven, 2]
        - [a, 8, eight, 3]
        - [a, null, blank, 1]
        - [null, -3, minus, 4]
        - [b, 1, null, 5]
