about: Readers take their files from a Data grid, and from a filtered Get file names, and keep the fields of those rows.
targets:
  names_from_rows_grid: {region: text, item: text, qty: bigint, n: bigint}
  names_from_rows_listed: {short_filename: text, item: text, n: bigint}
runs:
- files: {landing/a.csv: a.csv, landing/b.csv: b.csv, landing/c.xml: c.xml, landing/d.xml: d.xml, landing/e.xml: e.xml}
- files: {landing/a.csv: null}
  fails: a named file is missing
