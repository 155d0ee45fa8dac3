about: A file that one transformation writes and the next reads holds the values as their masks and lengths print them, and a stale copy on disk is never read.
entry: main.kjb
sources:
  file_read_back_in: {id: bigint, name: varchar(20), amount: "numeric(8,2)", day: date}
targets:
  file_read_back_out: {n: bigint, id: bigint, name: text, amount: "numeric(8,2)", day: date}
runs:
  - files: {work/stage.csv: stage.csv}
    rows:
      file_read_back_in: [[1, "a;b", 12.34, 2024-02-29], [2, null, null, null], [3, 'a "long" name', -0.25, 2023-12-31]]
