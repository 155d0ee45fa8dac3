# Recorded from MariaDB 10.11.19. MySQL 8 gives the same rows, so the DDL need not name the server.
dialect: mysql
collation: case-sensitive
ddl: |
  create table d (id int primary key, doc text);
tables:
  d:
    - [1, '{"name": "Zo\u00eb \"Z\"", "n": 3, "price": 1.50, "ok": true, "tags": ["a", 2, null], "size": {"w": 2, "d": [1,2.5]}}']
    - [2, ' {"name": null, "n": -7, "price": 2, "tags": [], "0": "zero"} ']
    - [3, '["x", {"name": "y"}]']
    - [4, null]
    - [5, '"alone"']
queries:
  json_unquoted:
    sql: |-
      select id, json_unquote(json_extract(doc, '$.name')) as a, json_extract(doc, '$.tags') as b, json_length(doc, '$.tags') as c, json_type(json_extract(doc, '$.n')) as d,
      json_contains_path(doc, 'one', '$.size', '$[1]') as e, json_valid(concat(doc, 'x')) as f, json_unquote(json_extract(doc, '$[0]."0"')) as g from d
    rows:
      - "1 | 'Zoë \"Z\"' | '[\"a\", 2, null]' | 3 | 'INTEGER' | 1 | 0 | null"
      - "2 | 'null' | '[]' | 0 | 'INTEGER' | 0 | 0 | 'zero'"
      - "3 | null | null | null | null | 1 | 0 | null"
      - "4 | null | null | null | null | null | null | null"
      - "5 | null | null | null | null | 0 | 0 | null"
  json_numbers:
    sql: |-
      select id, cast(json_extract(doc, '$.n') as signed) as a, cast(json_unquote(json_extract(doc, '$.price')) as decimal(6,2)) as b, json_value(doc, '$.name') as c from d
      where json_extract(doc, '$.price') > 1 and json_extract(doc, '$.tags[0]') = 'a' or id = 2
    rows:
      - "1 | 3 | 1.5 | 'Zoë \"Z\"'"
      - "2 | -7 | 2 | null"
