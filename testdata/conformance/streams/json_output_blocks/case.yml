about: JSON output spells one row, blocks of rows and all rows, with the keys in the order of Java's hash map. Only a full block keeps the fields of its last row.
sources:
  json_output_blocks_src: {id: integer, name: text, weight: double precision, price: 'numeric(20,2)', paid: boolean, seen: timestamp}
targets:
  json_output_blocks_single: {id: integer, doc: text}
  json_output_blocks_pairs: {id: integer, doc: text}
  json_output_blocks_whole: {id: integer, doc: text}
runs:
- rows:
    json_output_blocks_src:
    - [1, "a/\"b\"\t€ é", 10000000.0, '12.50', true, '2021-03-04 05:06:07']
    - [2, null, null, null, null, null]
    - [3, '', 0.25, '0.00', false, null]
- rows:
    json_output_blocks_src: []
