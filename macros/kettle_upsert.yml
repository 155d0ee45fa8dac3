macros:
  - name: kettle_upsert
    description: |
      The rows that Kettle's Insert / update (`effect: upsert`) or Update (`effect: update`) writes for a batch. The model selects
      the batch under the names of the table's columns, and its `meta` says what each is for:

      - `key`: the columns by which a row finds the stored ones. A null finds nothing, unless `nulls_match` lists its column.
      - `update`: the columns that a found row gets, if any of them differs. An empty stored text counts as a null, unless `skip_lookup` is set.
      - `insert_only`: the columns that only a new row gets. All others take their defaults.
      - `serial`: the column that numbers new rows, from the highest stored number or from `storage.numbers_after`.
      - `order_by`: the columns that put the batch in order. Of several rows with one key the first is inserted, and the last gives the
        updated columns. Without it, the batch must have no key twice.
      - `must_exist`: whether an update fails for a row that finds nothing.

      `storage.stored_order` is there if the table may hold a key twice, and says which of those rows Kettle compares. `storage.row_key`
      identifies the stored rows where an update may spell their key anew.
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
