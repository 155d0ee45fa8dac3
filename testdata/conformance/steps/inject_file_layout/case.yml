about: A Data grid gives two file readers their layout, and the template also gets a filter's condition and the fields to concatenate.
targets:
  inject_file_layout_csv: {item: varchar(10), qty: integer, seen: date, label: varchar(20)}
  inject_file_layout_text: {item: varchar(10), qty: integer, seen: date}
runs:
- files: {landing/stock.csv: stock.csv}
