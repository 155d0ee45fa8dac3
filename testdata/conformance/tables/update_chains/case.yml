about: "Each Update row sees the ones before it: only a newer revision is taken, a renamed key is found under its new name, and the last of several LIKE or BETWEEN matches wins. The flag tells whether a key was found."
sources:
  update_chains_in: {line: integer, id: integer, other: integer, rev: integer, pattern: varchar(10), note: varchar(10)}
targets:
  update_chains_newest: {id: integer, rev: integer, name: varchar(10), note: varchar(10)}
  update_chains_renamed: {id: integer, rev: integer, name: varchar(10), note: varchar(10)}
  update_chains_liked: {id: integer, rev: integer, name: varchar(10), note: varchar(10)}
  update_chains_ranged: {id: integer, rev: integer, name: varchar(10), note: varchar(10)}
  update_chains_flagged: {id: integer, rev: integer, name: varchar(10), note: varchar(10)}
  update_chains_flags: {line: integer, hit: boolean}
runs:
  - rows:
      update_chains_in:
        - [1, 1, 2, 5, "a%", p]
        - [2, 1, 9, 3, "%cot", q]
        - [3, 2, 4, 2, "b\\_c", r]
        - [4, 1, 1, 5, "_", s]
        - [5, null, 3, 9, null, t]
        - [6, 8, 8, 1, "", u]
        - [7, 3, 3, 1, same, ""]
      update_chains_newest:
        - [1, 2, apple, a]
        - [2, 2, apricot, b]
        - [3, null, b_c, c]
        - [null, 1, null, d]
        - [7, 7, same, e]
        - [7, 7, same, e]
      update_chains_renamed:
        - [1, 2, apple, a]
        - [2, 2, apricot, b]
        - [3, null, b_c, c]
        - [null, 1, null, d]
        - [7, 7, same, e]
        - [7, 7, same, e]
      update_chains_liked:
        - [1, 2, apple, a]
        - [2, 2, apricot, b]
        - [3, null, b_c, c]
        - [null, 1, null, d]
        - [7, 7, same, e]
        - [7, 7, same, e]
      update_chains_ranged:
        - [1, 2, apple, a]
        - [2, 2, apricot, b]
        - [3, null, b_c, c]
        - [null, 1, null, d]
        - [7, 7, same, e]
        - [7, 7, same, e]
      update_chains_flagged:
        - [1, 2, apple, a]
        - [2, 2, apricot, b]
        - [3, null, b_c, c]
        - [null, 1, null, d]
        - [7, 7, same, e]
        - [7, 7, same, e]
  - {}
