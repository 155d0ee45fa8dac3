about: MySQL gives the unknown row the next number where the key is auto-increment, so each night adds one. A version keeps the spelling of the row that made it.
database: mysql
sources:
  dim_renumbered_unknown_src: {line: integer, code: varchar(9), active: varchar(3), score: integer, as_of: datetime}
targets:
  dim_renumbered_unknown_dim: {tk: integer auto_increment primary key, version: integer, date_from: datetime, date_to: datetime, code: varchar(9) collate utf8mb4_general_ci, active: char(3), score: tinyint,
    loaded: timestamp not null default current_timestamp}
ignore:
  dim_renumbered_unknown_dim: [loaded]
runs:
- rows:
    dim_renumbered_unknown_src:
    - [0, BOB, 'Yes', null, '2024-01-01 08:30:00']
    - [1, 'ann ', 'No', 1, '2024-01-02 08:30:00']
    - [2, ANN, 'No', 1, '2024-01-03 08:30:00']
    - [3, 'ann ', 'No', null, '2024-01-04 08:30:00']
    - [4, CY, 'No', 1, '2024-01-05 08:30:00']
    - [5, BOB, 'Yes', null, '2024-01-06 08:30:00']
    - [6, BOB, 'No', null, '2024-01-07 08:30:00']
    - [7, CY, 'No', 1, '2024-01-08 08:30:00']
- rows:
    dim_renumbered_unknown_src:
    - [0, 'cy ', 'Yes', 1, '2024-02-01 08:30:00']
    - [1, ann, 'Yes', 2, '2024-02-02 08:30:00']
    - [2, CY, 'No', null, '2024-02-03 08:30:00']
    - [3, BOB, 'No', 1, '2024-02-04 08:30:00']
    - [4, cy, 'No', null, '2024-02-05 08:30:00']
    - [5, bob, 'No', 1, '2024-02-06 08:30:00']
    - [6, 'bob ', 'No', 1, '2024-02-07 08:30:00']
    - [7, BOB, 'Yes', 1, '2024-02-08 08:30:00']
- rows:
    dim_renumbered_unknown_src:
    - [0, CY, 'No', null, '2024-03-01 08:30:00']
    - [1, 'ann ', 'No', 2, '2024-03-02 08:30:00']
    - [2, cy, 'Yes', null, '2024-03-03 08:30:00']
    - [3, cy, 'Yes', null, '2024-03-04 08:30:00']
    - [4, CY, 'Yes', 2, '2024-03-05 08:30:00']
    - [5, bob, 'Yes', 1, '2024-03-06 08:30:00']
    - [6, ann, 'Yes', 2, '2024-03-07 08:30:00']
    - [7, 'cy ', 'Yes', 2, '2024-03-08 08:30:00']
