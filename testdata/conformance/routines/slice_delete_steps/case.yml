about: A job for each row sets a variable, clears slices with a Delete step and with Execute SQL script, and loads them. One shop is in two regions, and one region is listed twice.
database: mysql
entry: main.kjb
sources:
  slice_delete_steps_todo: {id: int, region: varchar(8)}
  slice_delete_steps_sales: {shop: varchar(8), region: varchar(8), amount: int}
targets:
  slice_delete_steps_by_shop: {shop: varchar(8) primary key, region: varchar(8), amount: int}
  slice_delete_steps_by_region: {region: varchar(8), sales: int}
  slice_delete_steps_log: {region: varchar(8), sales: int}
runs:
- rows:
    slice_delete_steps_by_shop: [[old, west, 1], [a, west, 2]]
    slice_delete_steps_by_region: [[west, 5], [east, 5], [null, 5]]
    slice_delete_steps_todo: [[1, east], [2, north], [3, east], [4, void]]
    slice_delete_steps_sales: [[a, east, 10], [a, east, 5], [a, north, 7], [b, north, 3], [c, south, 4]]
- rows:
    slice_delete_steps_todo: [[1, north], [2, south]]
