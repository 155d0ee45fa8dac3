about: Rows that a key brings together are pivoted after lookups and a split. Those that only share a name, or a unique code that is null, stay apart.
entry: main.kjb
sources:
  keys_carried_to_groups_plants: {id: integer primary key, name: varchar(20), code: varchar(5) unique, bed_id: integer, traits: varchar(30)}
  keys_carried_to_groups_beds: {id: integer primary key, bed: varchar(20), tag: varchar(5) unique}
targets:
  keys_carried_to_groups_by_key: {id: integer, name: varchar(20), bed: varchar(20), is_hardy: varchar(3), is_tall: varchar(3)}
  keys_carried_to_groups_by_name: {name: varchar(20), is_hardy: varchar(3), is_tall: varchar(3)}
  keys_carried_to_groups_by_code: {code: varchar(5), is_hardy: varchar(3), is_tall: varchar(3)}
runs:
- rows:
    keys_carried_to_groups_plants:
    - [1, fern, null, 1, hardy]
    - [2, fern, b, 1, 'tall,hardy']
    - [3, rose, null, 2, tall]
    - [4, fern, d, 9, small]
    - [5, '', null, null, hardy]
    - [6, null, null, 2, tall]
    keys_carried_to_groups_beds:
    - [1, north, null]
    - [2, '', null]
