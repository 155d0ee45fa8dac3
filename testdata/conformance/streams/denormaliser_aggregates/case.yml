about: "Each aggregation and conversion of the denormaliser: the last value wins even if null, counts include nulls, and a list spells out each null after its first value."
sources:
  denormaliser_aggregates_facts: {id: integer primary key, who: text, k: integer, txt: text, n: integer, note: text}
targets:
  denormaliser_aggregates_out: {id: integer, who: text, note: text, latest: text, total: bigint, mean: bigint, exact_mean: double precision, low: double precision, high: text, seen: bigint, listed: text, day: date, blanked: text, kept: text, pos_out: bigint}
runs:
  - rows:
      denormaliser_aggregates_facts:
        - [1, "a", 1, "5", 3, "x"]
        - [2, "a", 1, null, null, "y"]
        - [3, "a", 1, "7", -8, "z"]
        - [4, "a", 2, "31/01/2024", 1, null]
        - [5, "b", 1, null, null, "p"]
        - [6, "b", 1, "2", 4, "q"]
        - [7, "b", null, "9", 9, "r"]
        - [8, "b", 2, "29/02/2024", 2, "s"]
        - [9, "a", 1, "1", 6, "t"]
        - [10, "a", 1, null, null, "u"]
        - [11, null, 3, "N/A", 5, "v"]
        - [12, "", 4, "ok", null, "w"]
  - rows:
      denormaliser_aggregates_facts: []
