about: Add XML writes elements and attributes, with masks, escapes, and nulls that are empty, named or left out.
sources:
  add_xml_src: {id: integer, label: text, amount: double precision, seen: timestamp, ok: boolean}
targets:
  add_xml_out: {plain: text, masked: text, sparse: text}
runs:
- rows:
    add_xml_src:
    - [1, a & <b> "c" 'd' é, 1234.5678, '2024-02-29 13:30:00', true]
    - [2, null, null, null, null]
    - [1000, "x\ty\nz", -0.5, '1999-01-01 00:00:00', false]
    - [4, "r\rs\U0001F600€", null, null, true]
