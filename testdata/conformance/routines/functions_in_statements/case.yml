about: A job defines a function that its statements and a Database join then call, and a recursive query climbs a tree for each row.
entry: main.kjb
sources:
  functions_in_statements_units: {id: integer primary key, parent: integer, name: text}
  functions_in_statements_staff: {id: integer primary key, unit: integer}
targets:
  functions_in_statements_placed: {id: integer, unit: integer, name: text, parent_name: text}
  functions_in_statements_climbed: {id: integer, unit: integer, top: text, steps: integer}
runs:
- rows:
    functions_in_statements_units:
    - [1, null, board]
    - [2, 1, sales]
    - [3, 2, export]
    - [4, null, closed]
    functions_in_statements_staff:
    - [1, 3]
    - [2, 1]
    - [3, 4]
    - [4, null]
- rows:
    functions_in_statements_staff:
    - [5, 2]
