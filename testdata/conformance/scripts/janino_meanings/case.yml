about: Java wraps whole numbers round, cuts casts, compares boxes and texts from a table as objects, spells null, and unboxes a branch of a choice.
sources:
  janino_meanings_in: {id: integer, n: bigint, m: bigint, x: double precision, big: "numeric(20,2)", s: varchar(40), t: varchar(40), ok: boolean, at: timestamp}
targets:
  janino_meanings_out: {id: integer, wrapped: bigint, narrow: bigint, quotient: bigint, cut: bigint, rounded: bigint, infinite: text, promoted: double precision, same_box: boolean, same_text: text, other_class: boolean, spelled: text, letters: bigint, pieces: text, places: text, tail: text, parsed: bigint, formatted: text, masked: text, exact: "numeric(30,10)", third: text, listed: boolean, next_day: timestamp, parts: bigint, read_at: timestamp, chained: bigint}
runs:
  - rows:
      janino_meanings_in:
        - [1, 9223372036854775807, 2, 2.5, 1234.5, "a-1", "a-1", true, "2024-01-31 10:20:30"]
        - [2, 100, 100, -2.5, -0.05, " Ab,,c,, ", null, false, "2024-02-29 00:00:00"]
        - [3, 1000, 1000, 0, 0, "", "12", null, "1999-12-31 23:59:59"]
        - [4, -7, 0, 1000000000000.0, 7.25, "x😀y,z", "open", true, "2023-03-05 01:02:03"]
        - [5, 3000000000, -2, -0.004, 2.35, ",,", "-5", false, "2023-12-01 12:00:00"]
  - rows:
      janino_meanings_in:
        - [6, 1, 1, 1, 1, "a", null, true, null]
    fails: A method is called on a null date.
