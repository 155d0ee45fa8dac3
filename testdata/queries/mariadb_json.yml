# Recorded from MariaDB 10.11.19.
dialect: mysql
collation: case-sensitive
ddl: |
  -- Server version	10.11.19-MariaDB
  create table d (id int primary key, doc text);
tables:
  d:
    - [1, '{"name": "Zo\u00eb \"Z\"", "n": 3, "price": 1.50, "ok": true, "tags": ["a", 2, null], "size": {"w": 2, "d": [1,2.5]}}']
    - [2, ' {"name": null, "n": -7, "price": 2, "tags": [], "0": "zero"} ']
    - [3, '["x", {"name": "y"}]']
    - [4, null]
    - [5, '"alone"']
queries:
  json_spelled:
    sql: |-
      select id, json_extract(doc, '$.size') as a, json_unquote(json_extract(doc, '$.price')) as b, json_value(doc, '$.ok') as c, json_extract(doc, '$.name') as d,
      json_object('name', json_value(doc, '$.name'), 'id', id) as e, json_array(id, null, 1.50) as f from d where id < 3
    rows:
      - "1 | '{\"w\": 2, \"d\": [1, 2.5]}' | '1.50' | '1' | '\"Zo\\u00eb \\\"Z\\\"\"' | '{\"name\": \"Zoë \\\"Z\\\"\", \"id\": 1}' | '[1, null, 1.50]'"
      - "2 | null | '2' | null | 'null' | '{\"name\": null, \"id\": 2}' | '[2, null, 1.50]'"
  json_cut_short:
    sql: |-
      select json_extract(left(doc, 9), '$.name') as a from d where id = 1
    rows:
      - "null"
