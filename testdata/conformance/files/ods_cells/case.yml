about: Every sheet of an .ods file is read, with repeated cells and rows. A date loses its time, and a currency cell fails the run.
targets:
  ods_cells_out: {label: text, amount: double precision, seen: timestamp, ok: boolean, sheet: text, line: bigint}
runs:
- files: {landing/book.ods: book.ods}
- files: {landing/book.ods: money.ods}
  fails: ODFDOM gives no number for a currency cell
