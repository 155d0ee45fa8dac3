about: "With lazy conversion, an empty text from the database reaches a script as null."
sources:
  "js_lazy_input_in": {id: integer, note: text}
targets:
  "js_lazy_input_out": {id: integer, seen: text}
runs:
  - rows:
      "js_lazy_input_in": [[1, a], [2, ""], [3, null], [4, " "]]
