about: JSON input follows scans, filters, slices and lists of positions in a field. It spells nested values anew, repeats values and numbers its rows.
sources:
  json_field_paths_src: {id: integer, doc: text}
targets:
  json_field_paths_scan: {id: integer, name: text, n: bigint}
  json_field_paths_bins: {id: integer, name: text, qty: bigint, tags: text}
  json_field_paths_dry: {id: integer, bin: text, other: text}
  json_field_paths_rest: {id: integer, qty: double precision, kind: text}
runs:
- rows:
    json_field_paths_src:
    - [1, "{\"name\": \"depot\", \"bins\": [\n {\"name\": \"a/1\", \"kind\": \"dry\", \"qty\": 3, \"lid\": {\"name\": \"tin\", \"size\": 1.50}},\n {\"kind\": \"cold\", \"qty\": 12345678901, \"tags\": [\"x\", 1e3, null, {\"€\": \"\\u00e9\\n\"}]},\n {\"name\": null, \"kind\": null, \"qty\": null},\n {\"name\": \"   \", \"kind\": \"dry\", \"qty\": 8}]}"]
    - [2, null]
    - [3, '{"bins": {"kind": "dry", "qty": 5}}']
    - [4, '[{"name": 1.0}]']
