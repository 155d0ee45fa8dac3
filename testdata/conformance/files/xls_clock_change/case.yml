about: A date cell moves by an hour shortly after the clocks change.
time_zone: America/New_York
targets:
  xls_clock_change_jxl: {seen: timestamp, line: bigint}
  xls_clock_change_poi: {seen: timestamp, line: bigint}
runs:
- files: {landing/book.xls: book.xls}
