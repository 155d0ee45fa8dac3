about: A plain name finds an element of a default namespace only if the step is namespace aware. The XML is in files.
targets:
  xml_file_namespaces_written: {id: text, name: text, flag: text, page: text}
  xml_file_namespaces_unaware: {hidden: text, seen: text}
  xml_file_namespaces_aware: {id: text, name: text, flag: text, beside: text}
  xml_file_namespaces_markup: {node: text, last: text}
runs:
- files: {landing/0.xml: 0.xml}
