about: The fields of a CSV file that repeat a name are numbered, as any added field is.
targets:
  csv_repeated_names_out: {a: varchar(9), a_1: varchar(9), a_2: varchar(9)}
runs:
- files: {in.csv: in.csv}
