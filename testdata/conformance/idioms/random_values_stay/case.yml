about: Two tables get the same random values of one step, each row has its own, and those that are stored stay over the next night.
entry: main.kjb
sources:
  random_values_stay_src: {id: integer}
targets:
  random_values_stay_left: {id: integer, token: text, code: text, share: double precision, whole: bigint, word: text, mac: text}
  random_values_stay_right: {id: integer, token: text, code: text, share: double precision, whole: bigint, word: text, mac: text}
  random_values_stay_seen: {id: integer, code: text, made: uuid default gen_random_uuid()}
  random_values_stay_facts: {rows_in: integer, alike: integer, codes: integer, tokens: integer, in_range: boolean, kept: integer, made: integer}
ignore:
  random_values_stay_left: [token, code, share, whole, word, mac]
  random_values_stay_right: [token, code, share, whole, word, mac]
  random_values_stay_seen: [code, made]
runs:
- rows:
    random_values_stay_src: [[1], [2], [3]]
- rows:
    random_values_stay_src: [[4], [5]]
