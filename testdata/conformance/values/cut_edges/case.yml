about: "Strings cut gives null past the end but empty text at it, ignores positions of opposite signs, and counts an emoji twice."
sources:
  cut_edges_in: {id: integer, s: text}
targets:
  cut_edges_out: {id: integer, inner_part: text, past: text, backwards: text, to_zero: text, last_two: text, near_end: text, crossed: text, mixed: text, same_end: text, named: text, all_md5: text}
runs:
  - rows:
      cut_edges_in:
        - [1, null]
        - [2, ""]
        - [3, "a"]
        - [4, "ab"]
        - [5, "abc"]
        - [6, "abcdefg"]
        - [7, "é😀xyz"]
