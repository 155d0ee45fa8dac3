about: JSON input fails on a file in which its paths find different numbers of values.
targets:
  json_file_uneven_out: {a: text, b: text}
runs:
- files: {landing/a.json: even.json}
- files: {landing/a.json: uneven.json}
  fails: one element lacks b
  guards: [json_file_uneven_out]
