about: A sorted list honours a sort that ignores case where a hash table does not, and defaults are read by Java, with null for what it cannot read.
sources:
  streamlookup_caches_sales: {id: integer primary key, team: text, rep: text, qty: integer, price: "numeric(8,2)", big: "numeric(20,4)", sold: date, paid: boolean}
  streamlookup_caches_right: {id: integer primary key, k: integer, code: text, price: "numeric(8,2)", paid: boolean, day: date}
targets:
  streamlookup_caches_out: {id: integer, by_list: bigint, price: double precision, paid: boolean, day: date, by_hash: bigint, code: text, pos_out: bigint}
  streamlookup_caches_pairs: {id: integer, by_pair: bigint}
runs:
  - rows:
      streamlookup_caches_sales:
        - [1, "a", "Bo", 3, 10.25, 1.5, "2024-01-05", true]
        - [2, "b", "al", null, null, null, null, null]
        - [3, "a", "", -8, 10.3, 2.25, "2024-01-02", false]
        - [4, null, null, 5, 0.1, null, "2023-12-31", true]
        - [5, "a", "bo", 1, null, 1.5, null, null]
        - [6, "", "Cy", 7, 0.2, 7, "2024-03-01", false]
        - [7, "A", "AL", 2, 1.01, 0.0001, "2024-02-29", true]
        - [8, "c", null, 4, 3.33, 3, "2024-02-01", false]
        - [9, "c", "", 4, 3.34, 4, "2024-02-01", false]
        - [10, "c", "Di", 9, 5.55, 3, "2024-02-03", true]
        - [11, "a", "Al", -2, 0.07, 9, null, null]
        - [12, "c", null, null, 1.12, null, null, null]
      streamlookup_caches_right:
        - [1, 3, "AL", 1.5, true, "2024-01-01"]
        - [2, 4, "bo", null, null, null]
        - [3, 4, "BO", 2.5, false, "2024-01-03"]
        - [4, 9, "", 3, true, null]
