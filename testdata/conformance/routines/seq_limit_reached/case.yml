about: A sequence with a MAXVALUE runs out on the second night.
entry: main.kjb
definitions: [CREATE SEQUENCE seq_limit_reached_no MAXVALUE 4]
sources:
  seq_limit_reached_src: {code: varchar(8), town: varchar(20), homes: integer}
targets:
  seq_limit_reached_out: {place: bigint, code: varchar(8)}
runs:
- rows:
    seq_limit_reached_src: [[b, Bergen, 20], [a, Oslo, 10], [c, null, null]]
- rows:
    seq_limit_reached_src: [[d, Oslo, 5], [a, Molde, 30]]
  fails: The sequence has no fifth number.
  guards: [seq_limit_reached_out]
