about: Two sequences wrap round, one up and one down, and a third is drawn from only in the rows that COALESCE or CASE leads to it.
entry: main.kjb
definitions:
- CREATE SEQUENCE seq_cycles_and_skips_up START 5 INCREMENT 3 MINVALUE 2 MAXVALUE 9 CYCLE
- CREATE SEQUENCE seq_cycles_and_skips_down INCREMENT -2 MINVALUE -1 MAXVALUE 2 CYCLE
- CREATE SEQUENCE seq_cycles_and_skips_spare START 900 NO CYCLE
sources:
  seq_cycles_and_skips_src: {code: varchar(8), town: varchar(20), homes: integer}
targets:
  seq_cycles_and_skips_out: {code: varchar(8), up: bigint, down: bigint, homes: bigint}
runs:
- rows:
    seq_cycles_and_skips_src: [[b, Bergen, 20], [a, Oslo, 10], [c, null, null]]
- rows:
    seq_cycles_and_skips_src: [[d, Oslo, 5], [a, Molde, 30]]
- rows:
    seq_cycles_and_skips_src: [[e, null, null], [f, Oslo, 1], [g, null, null], [h, null, 2]]
