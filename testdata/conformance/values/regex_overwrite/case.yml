about: "Capture groups with types, defaults and a text for null; an overwritten field keeps its old value where its group takes no part, and empty text is never matched."
sources:
  regex_overwrite_in: {id: integer, s: text, note: text, qty: integer}
targets:
  regex_overwrite_out: {id: integer, ok: boolean, code: text, qty: integer, day: date, note: text, has_text: boolean, early: boolean, all_md5: text}
runs:
  - rows:
      regex_overwrite_in:
        - [1, "AB-12 2024-02-29 hi", "old", 1]
        - [2, "ab-7 2024-3-1", "old", 2]
        - [3, "n/a- 2024-01-01  ", null, 3]
        - [4, "n- 2024-01-01 x", " ", null]
        - [5, "nothing", "old", 5]
        - [6, "", "old", 6]
        - [7, null, " ", 7]
