# Not recorded: the rows are stated from the JSON Developer's Guide of Oracle Database 19c, on JSON_VALUE and "Syntax Relaxation".
dialect: oracle
ddl: |
  create table d (id number(4) primary key, doc varchar2(400));
tables:
  d:
    - [1, '{"name": "Ann", "n": 12.5, "tags": ["a", "b"]}']
    - [2, '{"name": "", "tags": "c"}']
    - [3, '{"n": ']
queries:
  json_values:
    sql: select id, json_value(doc, '$.name') as a, json_value(doc, '$.n') as b, json_value(doc, '$.tags') as c, json_value(doc, '$.tags[0]') as d from d
    rows:
      - "1 | 'Ann' | '12.5' | null | 'a'"
      - "2 | null | null | 'c' | 'c'"
      - "3 | null | null | null | null"
