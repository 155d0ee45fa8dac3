about: Each reader of delimited text has its own way with empty, short and long lines, line ends, stray enclosures and escapes. CSV file input takes its files from Get file names.
targets:
  odd_lines_out: {reader: text, seq: bigint, n: bigint, a: text, b: text, c: text}
runs:
  - files: {landing/000.csv: 000.csv, landing/001.csv: 001.csv, landing/002.csv: 002.csv}
