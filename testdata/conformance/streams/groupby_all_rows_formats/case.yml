about: "With all rows included, a count takes its subject's mask: that of a Number gives it a fraction, and a text's lack of one pads it. A mapped text is as long as its longest target, which spells a Boolean made of it."
sources:
  "groupby_all_rows_formats_in": {id: integer, grp: text, amount: double precision}
targets:
  "groupby_all_rows_formats_out": {id: integer, amounts: text, groups: text, ids: text, is_a: text}
runs:
  - rows:
      "groupby_all_rows_formats_in": [[1, a, 2.5], [2, a, null], [3, b, 1]]
