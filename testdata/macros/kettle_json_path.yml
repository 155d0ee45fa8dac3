- sql: >-
    {{ kettle_sql_join(kettle_json_path("'{\"n\": 1, \"p\": [{\"n\": 2, \"k\": \"x\", \"q\": {\"n\": 3}}, {\"k\": \"y\"}, {\"n\": 5, \"k\": \"x\"}, 7]}'", steps=['.p', '*', '.n']), "'|'") }}
  is: >-
    '2|5'
- sql: >-
    {{ kettle_sql_join(kettle_json_path("'{\"n\": 1, \"p\": [{\"n\": 2, \"k\": \"x\", \"q\": {\"n\": 3}}, {\"k\": \"y\"}, {\"n\": 5, \"k\": \"x\"}, 7]}'", steps=['.p', '*', '.n'], missing_as_null=true), "'|'") }}
  is: >-
    '2|null|5'
- sql: >-
    {{ kettle_sql_join(kettle_json_path("'{\"n\": 1, \"p\": [{\"n\": 2, \"k\": \"x\", \"q\": {\"n\": 3}}, {\"k\": \"y\"}, {\"n\": 5, \"k\": \"x\"}, 7]}'", steps=['..', '.n']), "'|'") }}
  is: >-
    '1|2|3|5'
- sql: >-
    {{ kettle_sql_join(kettle_json_path("'{\"n\": 1, \"p\": [{\"n\": 2, \"k\": \"x\", \"q\": {\"n\": 3}}, {\"k\": \"y\"}, {\"n\": 5, \"k\": \"x\"}, 7]}'", steps=['..', '.n'], missing_as_null=true), "'|'") }}
  is: >-
    '1|2|3|null|5'
- sql: >-
    {{ kettle_sql_join(kettle_json_path("'{\"n\": 1, \"p\": [{\"n\": 2, \"k\": \"x\", \"q\": {\"n\": 3}}, {\"k\": \"y\"}, {\"n\": 5, \"k\": \"x\"}, 7]}'", steps=['.p', '[2,0]', '.n']), "'|'") }}
  is: >-
    '5|2'
- sql: >-
    {{ kettle_sql_join(kettle_json_path("'{\"n\": 1, \"p\": [{\"n\": 2, \"k\": \"x\", \"q\": {\"n\": 3}}, {\"k\": \"y\"}, {\"n\": 5, \"k\": \"x\"}, 7]}'", steps=['.p', '[-1]']), "'|'") }}
  is: >-
    '7'
- sql: >-
    {{ kettle_sql_join(kettle_json_path("'{\"n\": 1, \"p\": [{\"n\": 2, \"k\": \"x\", \"q\": {\"n\": 3}}, {\"k\": \"y\"}, {\"n\": 5, \"k\": \"x\"}, 7]}'", steps=['.p', '[1:3]', '.k']), "'|'") }}
  is: >-
    '"y"|"x"'
- sql: >-
    {{ kettle_sql_join(kettle_json_path("'{\"n\": 1, \"p\": [{\"n\": 2, \"k\": \"x\", \"q\": {\"n\": 3}}, {\"k\": \"y\"}, {\"n\": 5, \"k\": \"x\"}, 7]}'", steps=['.p', '[-1:]']), "'|'") }}
  is: >-
    '7'
- sql: >-
    {{ kettle_sql_join(kettle_json_path("'{\"n\": 1, \"p\": [{\"n\": 2, \"k\": \"x\", \"q\": {\"n\": 3}}, {\"k\": \"y\"}, {\"n\": 5, \"k\": \"x\"}, 7]}'", steps=['.p', '?k == "x" && n > 2', '.n']), "'|'") }}
  is: >-
    '5'
- sql: >-
    {{ kettle_sql_join(kettle_json_path("'{\"n\": 1, \"p\": [{\"n\": 2, \"k\": \"x\", \"q\": {\"n\": 3}}, {\"k\": \"y\"}, {\"n\": 5, \"k\": \"x\"}, 7]}'", steps=['.p', '?q.n', '.n']), "'|'") }}
  is: >-
    '2'
- sql: >-
    {{ kettle_sql_join(kettle_json_path("'{\"n\": 1, \"p\": [{\"n\": 2, \"k\": \"x\", \"q\": {\"n\": 3}}, {\"k\": \"y\"}, {\"n\": 5, \"k\": \"x\"}, 7]}'", steps=['.p', '?k != "x"']), "'|'") }}
  is: >-
    '{"k": "y"}|7'
- sql: >-
    {{ kettle_sql_join(kettle_json_path("'[{\"a\": 1, \"a\": 2}]'", steps=['..', '.a']), "'|'") }}
  fails: has a key twice
