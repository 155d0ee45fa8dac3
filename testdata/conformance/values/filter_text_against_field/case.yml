about: "The text functions of a condition take their right side from a field, and parts with no operator are joined by AND."
sources:
  filter_text_against_field_in: {"id": "integer", "a": "varchar(200)", "b": "varchar(200)", "n": "double precision"}
targets:
  filter_text_against_field_out: {"id": "integer", "test": "integer"}
runs:
  - rows:
      filter_text_against_field_in:
        - [1, "abc", "bc", 10000000.0]
        - [2, "abc", "abc;x", 2]
        - [3, "a;b", "a\\;b", null]
        - [4, "", "x;;", 0.5]
        - [5, null, "x", 1]
        - [6, "bc", "abc", 3]
        - [7, "50%", "%", 4]
