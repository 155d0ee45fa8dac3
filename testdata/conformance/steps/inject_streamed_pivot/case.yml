about: Rows stream into a template whose sort, pivot, value map and table come from Data grids, constants and a parameter, and its caller reads one of its steps.
database: mysql
sources:
  inject_streamed_pivot_sales: {shop: varchar(8), quarter: varchar(2), amount: int}
targets:
  inject_streamed_pivot_named: {shop: varchar(8), q1: int, q2: int}
  inject_streamed_pivot_copy: {shop: varchar(8), q1: int, q2: int}
runs:
- rows:
    inject_streamed_pivot_named: [[old, 1, 1]]
    inject_streamed_pivot_sales: [[b, Q1, 1], [a, Q1, 2], [b, Q1, 4], [a, Q2, 8], [a, Q2, 3], [c, Q3, 5]]
