about: A dimension and a combination take their keys from one sequence that starts at 500, over two nights.
entry: main.kjb
definitions: [CREATE SEQUENCE seq_dimension_keys_keys START 500]
sources:
  seq_dimension_keys_src: {code: varchar(8), town: varchar(20), seen: timestamp}
targets:
  seq_dimension_keys_shops: {shop_key: bigint, version: integer, valid_from: timestamp, valid_to: timestamp, code: varchar(8), town: varchar(20)}
  seq_dimension_keys_towns: {town_key: bigint, town: varchar(20)}
runs:
- rows:
    seq_dimension_keys_src: [[a, Oslo, '2024-01-01'], [b, Oslo, '2024-01-02'], [a, Molde, '2024-01-03'], [b, Oslo, '2024-01-04']]
- rows:
    seq_dimension_keys_src: [[a, Molde, '2024-02-01'], [c, Bergen, '2024-02-02'], [b, Molde, '2024-02-03']]
