about: Text file input reads filters, footers, pages, wrapped lines, a limit, compressed files, a UTF-16 mark and positions in bytes, and counts a copied row once for each hop. Fixed file input counts bytes.
targets:
  text_layouts_out: {reader: text, n: bigint, a: text, b: text}
  text_layouts_records: {id: bigint, name: text}
runs:
  - files: {landing/report.txt: report.txt, landing/packed.gz: packed.gz, landing/packed.zip: packed.zip, landing/wide.dat: wide.dat, landing/widths.txt: widths.txt, landing/records.dat: records.dat}
