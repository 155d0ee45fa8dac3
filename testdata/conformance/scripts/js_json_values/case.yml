about: A script reads every type of value out of JSON, loops over its arrays and keys, and spells values as JSON.
sources:
  js_json_values_src: {id: integer, doc: text}
targets:
  js_json_values_parsed: {id: integer, kind: text, shown: text, count: bigint, total: double precision, names: text, again: text, loud: text, has_b: boolean}
  js_json_values_built: {id: integer, built: text}
runs:
- rows:
    js_json_values_src:
    - [1, '{"v": "a\u00e9\n", "b": null, "items": [{"n": 1.5}, {"n": "2"}]}']
    - [2, '{"v": 1.50, "items": []}']
    - [3, '{"items": [{"n": 4}, null], "v": [1, null, "x", {"z": 1e2, "a": true}]}']
    - [4, '{"v": {"k": "/"}}']
    - [5, '{''v'': 1}']
    - [6, null]
    - [7, ' {"v": false} x']
    - [8, '{"v": null, "items": {"length": 0}}']
    - [9, '']
