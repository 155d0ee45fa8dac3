# Recorded from PostgreSQL 15.
dialect: postgresql
ddl: |
  create table d (id int primary key, doc text);
  create table stored (id int primary key, body jsonb);
tables:
  d:
    - [1, '{"name": "Zo\u00eb \"Z\"", "n": 3, "price": 1.50, "ok": true, "tags": ["a", 2, null], "size": {"w": 2, "d": [1,2.5]}}']
    - [2, ' {"name": null, "n": -7, "price": 2, "tags": [], "0": "zero"} ']
    - [3, '["x", {"name": "y"}]']
    - [4, null]
    - [5, '"alone"']
  stored:
    - [1, '{"b":{"yy":1,"z":2},"a":"\/"}']
queries:
  json_members:
    sql: |-
      select id, doc::json->>'name' as a, doc::json->'size' as b, doc::jsonb->'size' as c, doc::jsonb->'tags'->>-2 as d, doc::jsonb->>0 as e, doc::json->1->>'name' as f,
      (doc::jsonb->>'price')::numeric(6,2) as g, cast(doc as jsonb)->>'ok' as h from d where coalesce((doc::jsonb->>'n')::int, 0) < 9
    rows:
      - "1 | 'Zoë \"Z\"' | '{\"w\": 2, \"d\": [1,2.5]}' | '{\"d\": [1, 2.5], \"w\": 2}' | '2' | null | null | 1.5 | 'true'"
      - "2 | null | null | null | null | null | null | 2 | null"
      - "3 | null | null | null | null | 'x' | 'y' | null | null"
      - "4 | null | null | null | null | null | null | null | null"
      - "5 | null | null | null | null | 'alone' | null | null | null"
  json_paths:
    sql: |-
      select id, doc::jsonb #>> '{size,d,1}' as a, doc::json #> '{0}' as b, json_extract_path_text(doc::json, 'size') as c, jsonb_typeof(doc::jsonb->'name') as d,
      jsonb_array_length(doc::jsonb->'tags') as e, (doc::jsonb->'n')::int as f, doc::jsonb->'name' is null as g from d
    rows:
      - "1 | '2.5' | null | '{\"w\": 2, \"d\": [1,2.5]}' | 'string' | 3 | 3 | false"
      - "2 | null | '\"zero\"' | null | 'null' | 0 | -7 | false"
      - "3 | null | '\"x\"' | null | null | null | null | true"
      - "4 | null | null | null | null | null | null | true"
      - "5 | null | null | null | null | null | null | true"
  json_stored:
    sql: |-
      select id, body->>'b' as a, body->key as b, body->>key as c from (select id, body, 'a' || '' as key from stored) s
    rows:
      - "1 | '{\"z\": 2, \"yy\": 1}' | '\"/\"' | '/'"
  json_built:
    sql: |-
      select json_build_object('id', id, 'name', doc::json->>'name', 'tags', doc::json->'tags', 'on', date '2021-03-04')::text as a,
      jsonb_build_object('size', doc::json->'size', 'id', id > 1)::text as b, json_build_array(id, null, 1.50)::text as c, to_jsonb(doc::json->>'name')::text as d from d where id < 3
    rows:
      - "'{\"id\" : 1, \"name\" : \"Zoë \\\"Z\\\"\", \"tags\" : [\"a\", 2, null], \"on\" : \"2021-03-04\"}' | '{\"id\": false, \"size\": {\"d\": [1, 2.5], \"w\": 2}}' | '[1, null, 1.50]' | '\"Zoë \\\"Z\\\"\"'"
      - "'{\"id\" : 2, \"name\" : null, \"tags\" : [], \"on\" : \"2021-03-04\"}' | '{\"id\": true, \"size\": null}' | '[2, null, 1.50]' | null"
  json_twice:
    sql: |-
      select ('{"a": ' || id || ', "a": 9}')::json->>'a' as a from d where id = 1
    rows:
      - "'9'"
  json_malformed:
    sql: |-
      select (doc || 'x')::jsonb->>'name' as a from d
    fails: true
  json_length_of_no_array:
    sql: |-
      select jsonb_array_length(doc::jsonb) as a from d
    fails: true
  json_elements:
    sql: |-
      select d.id, e.value::text as a, e.value->>0 as b, f->>0 as d, e.ordinality as c from d, jsonb_array_elements(d.doc::jsonb->'tags') with ordinality as e, jsonb_array_elements(d.doc::jsonb #> '{size,d}') f where e.ordinality < 3
    rows:
      - "1 | '\"a\"' | 'a' | '1' | 1"
      - "1 | '\"a\"' | 'a' | '2.5' | 1"
      - "1 | '2' | '2' | '1' | 2"
      - "1 | '2' | '2' | '2.5' | 2"
  json_optional_elements:
    sql: |-
      select d.id, t.tag, t.n from d left join lateral json_array_elements_text(doc::json->'tags') with ordinality t(tag, n) on true where d.id < 3
    rows:
      - "1 | 'a' | 1"
      - "1 | '2' | 2"
      - "1 | null | 3"
      - "2 | null | null"
  json_elements_in_list:
    sql: |-
      select id, jsonb_array_elements_text(doc::jsonb->'tags') as tag from d
    rows:
      - "1 | 'a'"
      - "1 | '2'"
      - "1 | null"
  json_each:
    sql: |-
      select id, m.key, m.value, k from d join jsonb_each_text(doc::jsonb->'size') m on m.key <> 'x' cross join json_object_keys(doc::json->'size') k
    rows:
      - "1 | 'd' | '[1, 2.5]' | 'w'"
      - "1 | 'd' | '[1, 2.5]' | 'd'"
      - "1 | 'w' | '2' | 'w'"
      - "1 | 'w' | '2' | 'd'"
  json_gathered:
    sql: |-
      select json_agg(doc::json->>'name' order by id desc)::text as a, jsonb_agg(doc::json->'size' order by id)::text as b from d where id < 3
    rows:
      - "'[null, \"Zoë \\\"Z\\\"\"]' | '[{\"d\": [1, 2.5], \"w\": 2}, null]'"
