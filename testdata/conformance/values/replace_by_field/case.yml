about: "A replacement from a field is in Java's syntax; a malformed one does no harm where nothing matches, and a null one empties only a whole match."
sources:
  replace_by_field_in: {id: integer, s: text, r: text}
targets:
  replace_by_field_out: {id: integer, by_text: text, by_number: text, dollar: text, all_md5: text}
runs:
  - rows:
      replace_by_field_in:
        - [1, "xaby", "[$1$0]"]
        - [2, "ab", "\\$\\\\"]
        - [3, "ab", null]
        - [4, "xab", null]
        - [5, "ab", ""]
        - [6, "zz", "$9"]
        - [7, null, "$"]
