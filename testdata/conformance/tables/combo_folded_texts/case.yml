about: A combination of several texts is found in any case and without accents, and its texts do not run together. A key that differs from a stored one only in case is a duplicate.
database: mysql
sources:
  combo_folded_texts_src: {line: varchar(9), a: varchar(9), b: varchar(9), size: integer}
targets:
  combo_folded_texts_dim: {tk: bigint primary key, a: varchar(9) collate utf8mb4_general_ci, size: integer, b: varchar(9) collate utf8mb4_general_ci}
  combo_folded_texts_keys: {line: varchar(9) collate utf8mb4_general_ci primary key, tk: bigint}
runs:
- rows:
    combo_folded_texts_src:
    - [a, ab, c, 1]
    - [b, a, bc, 1]
    - [c, 'AB ', Ç, 1]
    - [d, ab, null, 1]
    - [e, null, ab, 1]
    - [f, ab, '', 1]
    - [g, ab, c, null]
- rows:
    combo_folded_texts_src:
    - [h, Á, BC, 1]
    - [i, '', AB, 1]
    - [j, ab, c, null]
    - [k, null, null, null]
    - [l, '-', '-', null]
    - [m, ab, c, 2]
- rows:
    combo_folded_texts_src:
    - [H, ab, c, 1]
  fails: The key H is the stored h.
  guards: [combo_folded_texts_keys]
