about: A Data grid names the table for each run of a Transformation executor. A blank field gives way to the fixed value, and then to the default.
database: mysql
sources:
  trans_exec_grid_items: {id: int}
targets:
  trans_exec_grid_a: {id: int, tag: varchar(20), site: varchar(20)}
  trans_exec_grid_b: {id: int, tag: varchar(20), site: varchar(20)}
  trans_exec_grid_c: {id: int, tag: varchar(20), site: varchar(20)}
runs:
- rows:
    trans_exec_grid_items: [[1], [2], [3]]
