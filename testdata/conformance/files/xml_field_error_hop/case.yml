about: A row with an unreadable value takes the error hop, with the values before it. A default namespace hides a document, and a null fails the run.
sources:
  xml_field_error_hop_src: {id: integer, doc: text}
targets:
  xml_field_error_hop_out: {id: integer, label: text, qty: bigint, seen: timestamp, rest: text, n: bigint}
  xml_field_error_hop_bad: {id: integer, label: text, qty: bigint, seen: timestamp, rest: text, n: bigint, code: text}
runs:
- rows:
    xml_field_error_hop_src:
    - [1, <r><v label="a" qty="1" rest="p">2024-02-29</v><v label="b" qty="x" rest="q">2024-01-01</v><v label="c" qty="3" rest="r">soon</v><v/></r>]
    - [2, '<r xmlns="urn:x"><v label="hidden"/></r>']
- rows:
    xml_field_error_hop_src:
    - [3, null]
  fails: the field is null
