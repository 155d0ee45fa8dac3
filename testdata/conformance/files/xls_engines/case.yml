about: JXL and POI read one .xls file differently, in its dates, errors, empty rows and names of sheets.
targets:
  xls_engines_jxl: {label: text, amount: double precision, seen: timestamp, ok: boolean, sheet: text, line: bigint}
  xls_engines_jxl_all: {label: text, amount: double precision, seen: timestamp, ok: boolean, sheet: text, line: bigint}
  xls_engines_poi: {label: text, amount: double precision, seen: timestamp, ok: boolean, sheet: text, line: bigint}
  xls_engines_poi_all: {label: text, amount: double precision, seen: timestamp, ok: boolean, sheet: text, line: bigint}
runs:
- files: {landing/book.xls: book.xls}
