macros:
  - name: kettle_dimension
    description: |
      The rows that Kettle's Dimension lookup/update writes for a batch (`effect: dimension`). The model selects the batch under the
      names of the table's columns, and its `meta` says what each is for:

      - `key`: the natural key. A row with a null in it is a new member.
      - `versioned`: the columns whose change makes a new version and closes the one before.
      - `overwritten`: those whose change overwrites the version in force.
      - `punched`: those whose change overwrites all versions of the member.
      - `as_of`: the column that dates each row. Without it, that is the start of the run.
      - `order_by`: the columns that put the batch in order. `one_row_each` promises that it has no member twice, which saves work.

      The load fills these itself, and gives all other columns their defaults:

      - `technical_key`, from the highest stored one or from `storage.numbers_after`, and `version`, from 1.
      - `valid_from` and `valid_to`. A member's first version begins at `storage.earliest`, and its last ends at `storage.latest`.
      - `current_flag`, `inserted_at`, `updated_at` and `touched_at`, which are lists of columns. The last is set by inserts and updates.

      If any row arrives, it also adds the row for unknown members, with the key `storage.unknown_key`. The other entries of `storage`
      say whether Kettle had its cache on, which of overlapping versions the database finds, and Kettle's time zone.
    arguments:
      - name: batch
        type: string
        description: The model's select, in brackets.
      - name: stored
        type: string
        description: SQL for the table as it is before the load.
      - name: load
        type: any
        description: The model's `meta`.
      - name: gold
        type: any
        description: The node of the table's gold model.
