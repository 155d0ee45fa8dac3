about: A job that deletes its marker and keeps its file loads once for each marker, through a staging table too, and new bytes under the old name simply load.
entry: main.kjb
targets:
  marker_cleared_stage: {id: bigint, item: text}
  marker_cleared_all: {id: bigint, item: text}
runs:
  - files: {landing/stock.csv: 1_stock.csv, landing/go: 1_go}
  - files: {landing/stock.csv: 2_stock.csv}
  - files: {landing/stock.csv: 3_stock.csv, landing/go: 3_go}
