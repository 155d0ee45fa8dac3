about: Rows that one transformation serializes reach the next in their order and with their types, up to its limit.
entry: main.kjb
sources:
  "job_serialized_rows_invoices": {id: bigint, customer: varchar(20), due_on: date, amount: "numeric(8,2)"}
targets:
  "job_serialized_rows_reminders": {id: bigint, customer: varchar(20), due_on: date, amount: "numeric(8,2)", position: bigint}
runs:
  - rows:
      "job_serialized_rows_invoices":
        - [1, Alder, 2024-01-31, 10.50]
        - [2, "", 2024-02-29, 99.99]
        - [3, Ñandú, null, 10.50]
        - [4, Damson, 2024-03-01, -4.00]
        - [5, Elm, 2024-03-02, null]
  - rows:
      "job_serialized_rows_invoices": [[6, Fir, 2024-04-30, 0.01]]
