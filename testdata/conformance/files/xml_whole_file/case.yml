about: A file is loaded whole, and read in SQL with counts, names and numeric predicates. An element goes on as XML to a second step.
targets:
  xml_whole_file_orders: {name: text, size: bigint, n: bigint, kind: text, items: text, peers: text, large: text, first: text, node: text}
  xml_whole_file_items: {sku: text}
runs:
- files: {landing/a.xml: a.xml, landing/b.xml: b.xml}
