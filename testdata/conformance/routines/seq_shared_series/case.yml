about: Two columns' defaults, a query and a list of values share one sequence, which steps by 10 from where a setval has left it, and rests on a night with no rows.
entry: main.kjb
definitions:
- CREATE SEQUENCE seq_shared_series_no START WITH 100 INCREMENT BY 10
- SELECT pg_catalog.setval('seq_shared_series_no', 150, true)
- ALTER TABLE seq_shared_series_log ALTER COLUMN id SET DEFAULT nextval('seq_shared_series_no'::regclass)
- ALTER TABLE seq_shared_series_towns ALTER COLUMN id SET DEFAULT nextval('seq_shared_series_no'::regclass)
sources:
  seq_shared_series_src: {code: varchar(8), town: varchar(20), homes: integer}
targets:
  seq_shared_series_log: {id: integer, code: varchar(8)}
  seq_shared_series_towns: {id: integer, code: varchar(8), town: varchar(20)}
  seq_shared_series_pairs: {first_no: bigint, label: varchar(20)}
runs:
- rows:
    seq_shared_series_src: [[b, Bergen, 20], [a, Oslo, 10], [c, null, null]]
- rows:
    seq_shared_series_src: []
- rows:
    seq_shared_series_src: [[d, Oslo, 5], [a, Molde, 30]]
