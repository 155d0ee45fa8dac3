# Not recorded: the rows are stated from the Transact-SQL reference, on JSON_VALUE, JSON_QUERY, ISJSON and "JSON Path Expressions".
dialect: sqlserver
ddl: |
  create table d (id int primary key, doc nvarchar(400));
tables:
  d:
    - [1, '{"name": "Ann", "name": "Bo", "price": 1.50, "ok": true, "tags": ["a",  "b"]}']
    - [2, '{"name": null}']
    - [3, null]
queries:
  json_values:
    sql: |-
      select id, json_value(doc, '$.name') as a, json_value(doc, 'lax $.price') as b, json_value(doc, '$.ok') as c, json_value(doc, '$.tags') as d,
      json_value(doc, '$.tags[1]') as e, json_query(doc, '$.tags') as f, isjson(doc + 'x') as g from d
    rows:
      - "1 | 'Ann' | '1.50' | 'true' | null | 'b' | '[\"a\",  \"b\"]' | 0"
      - "2 | null | null | null | null | null | null | 0"
      - "3 | null | null | null | null | null | null | null"
