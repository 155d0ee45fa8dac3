about: Paths go down, up and through predicates, over references, comments and line breaks. The XML is in files.
targets:
  xml_file_paths_items: {sku: text, second: text, final: text, note: text, qty: text, buyer: text, shop: text, quoted: text, total: text, anywhere: text,
    own: text, toy: text, other: text, n: bigint}
  xml_file_paths_firsts: {sku: text}
  xml_file_paths_tags: {tag: text}
  xml_file_paths_streamed: {sku: text, shop: text}
  xml_file_paths_computed: {label: text, tags: text, prior: text, owner: text, markup: text}
  xml_file_paths_pruned: {sku: text, buyer: text, total: text, orders: text}
runs:
- files: {landing/0.xml: 0.xml, landing/1.xml: 1.xml}
- files: {landing/0.xml: bad.xml}
  fails: the XML is not well-formed
