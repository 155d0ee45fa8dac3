about: The job defines a function and calls it for each row of a query. A block counts through a range, fetches from a cursor, and catches a missing row.
entry: main.kjb
parameters: {COPIES: '3'}
sources:
  proc_job_defined_orders: {id: integer primary key, customer: varchar(8), total: 'numeric(7,2)'}
  proc_job_defined_rates: {name: varchar(8), rate: 'numeric(4,2)'}
targets:
  proc_job_defined_bills: {id: integer, kind: varchar(8), due: 'numeric(7,2)'}
  proc_job_defined_labels: {id: serial, text: varchar(20)}
  proc_job_defined_latest: {customer: varchar(8), id: integer}
runs:
- rows:
    proc_job_defined_orders: [[1, ann, '10.00'], [2, bo, '200.00'], [3, ann, null]]
    proc_job_defined_rates: []
- rows:
    proc_job_defined_orders: [[4, bo, '99.99'], [5, null, '150.00']]
    proc_job_defined_rates: [[tax, '0.20']]
