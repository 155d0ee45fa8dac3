about: Without an error hop, JSON input fails on a path that finds only a null.
sources:
  json_field_missing_src: {id: integer, doc: text}
targets:
  json_field_missing_out: {id: integer, a: bigint, b: text}
runs:
- rows:
    json_field_missing_src:
    - [1, '{"a": [1, 2], "b": {"c": "</p>"}}']
- rows:
    json_field_missing_src:
    - [1, '{"a": [1], "b": null}']
  fails: b is null
  guards: [json_field_missing_out]
