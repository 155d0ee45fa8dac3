about: "A dimension dated by the run, with unique keys, numbers new members and new versions in row order over several runs; a member that is absent stays open, and an empty key is a new member each time."
sources:
  dim_snapshot_in: {code: varchar(5) primary key, plan: varchar(10), fee: "numeric(8,2)"}
targets:
  dim_snapshot_dim: {tk: bigint, version: integer, date_from: timestamp, date_to: timestamp, code: varchar(5), plan: varchar(10), fee: "numeric(10,2)", is_current: boolean, closed_at: timestamp, owner: "varchar(5) default 'crm'"}
  dim_snapshot_keys: {code: varchar(5), tk: bigint}
ignore:
  dim_snapshot_dim: [date_from, date_to, closed_at]
runs:
  - rows:
      dim_snapshot_in: []
  - rows:
      dim_snapshot_in:
        - [a, basic, 1.00]
        - [b, null, null]
        - ["", odd, 0]
  - rows:
      dim_snapshot_in:
        - [a, plus, 1.00]
        - [b, "", null]
        - [c, basic, 2]
        - ["", odd, 0]
  - rows:
      dim_snapshot_in:
        - [b, plus, null]
        - [a, basic, 1.00]
