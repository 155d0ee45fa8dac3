about: "Java's regular expressions: an accented letter is part of a word, $ matches before a last line break, a dot takes no line break, and case is ignored beyond ASCII only under Unicode."
sources:
  replace_patterns_in: {id: integer, s: text}
targets:
  replace_patterns_out: {id: integer, s: text, word: text, dotted: text, quotes: text, blanks: text, swapped: text, folded: text, ascii: text, letters: text, dots: text, breaks: text, prefixed: text, zeros: text, emptied: text, named: text, all_md5: text}
runs:
  - rows:
      replace_patterns_in:
        - [1, null]
        - [2, ""]
        - [3, "st st, ST. east sté St.St.x"]
        - [4, "\"a\"\n"]
        - [5, "\"Éé 007\"\r\n"]
        - [6, " a\u2028b \u2028"]
        - [7, "a\rb\u00a0c"]
