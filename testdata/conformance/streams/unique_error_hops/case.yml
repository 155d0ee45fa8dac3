about: Both Unique steps send duplicates down the error hop. Without stored values the hash set takes keys with one hash code for the same.
sources:
  unique_error_hops_pairs: {id: integer primary key, a: integer, b: integer, word: text, day: date, flag: boolean}
targets:
  unique_error_hops_numbers: {id: integer}
  unique_error_hops_words: {id: integer}
  unique_error_hops_mixed: {id: integer}
  unique_error_hops_stored: {id: integer}
  unique_error_hops_stored_again: {id: integer, errors: bigint, why: text, bad_field: text, code: text}
  unique_error_hops_runs: {id: integer, n: bigint, pos_runs: bigint}
  unique_error_hops_runs_again: {id: integer, errors: bigint, why: text, bad_field: text, code: text}
runs:
  - rows:
      unique_error_hops_pairs:
        - [1, 1, 32, "Aa", "2024-01-01", true]
        - [2, 2, 1, "BB", "2024-01-01", true]
        - [3, 2, 1, "bb", "2024-01-02", false]
        - [4, 0, null, "", null, null]
        - [5, null, 0, null, null, null]
        - [6, -1, 0, "😀x", "2024-01-01", false]
        - [7, 5, 5, "😀x", "2024-01-01", false]
        - [8, 5, 5, "Aa", "2024-01-02", false]
