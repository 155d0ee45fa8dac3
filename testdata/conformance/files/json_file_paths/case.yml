about: JSON input follows the same paths through several files, with a key that is there twice, an empty file, and text after the first value.
targets:
  json_file_paths_scan: {name: text, n: bigint}
  json_file_paths_bins: {name: text, qty: bigint, tags: text}
  json_file_paths_dry: {bin: text, other: text}
  json_file_paths_rest: {qty: double precision, kind: text}
  json_file_paths_tops: {name: text, size: double precision, file_name: text}
runs:
- files: {landing/a.json: a.json, landing/b.json: b.json, landing/c.json: c.json}
