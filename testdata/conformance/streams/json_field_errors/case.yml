about: The error hop of JSON input takes a text that is cut short, a missing path, uneven paths and an unreadable value. A mask reads strings and small whole numbers only.
database: mysql
sources:
  json_field_errors_src: {id: integer, doc: text}
targets:
  json_field_errors_lines: {id: integer, price: double, qty: bigint}
  json_field_errors_bad: {id: integer, doc: text, bad_field: text, bad_code: text}
  json_field_errors_head: {id: integer, paid: boolean, big: 'decimal(30,10)', shown: text}
  json_field_errors_unread: {id: integer}
runs:
- rows:
    json_field_errors_src:
    - [1, '{"paid": "yes", "big": 12345678901234567.125, "lines": [{"price": 1.5, "qty": 2}, {"price": "1.234,5", "qty": "3"}, {"price": 7, "qty": "many"}]}']
    - [2, '{"lines": [{"price": 1.5, "qty": 2}, {"qty": 1}], "paid": 1, "big": 12345678.5}']
    - [3, '{"lines": [{"price": "x']
    - [4, not json]
    - [5, '']
    - [6, null]
    - [7, 'null']
    - [8, '{"paid": false, "big": 3, "lines": [{"price": null, "qty": 1}]}']
