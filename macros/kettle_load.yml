macros:
  - name: kettle_load
    description: >-
      The materialisation of a load, which changes a gold table in one statement. `meta.effect` says what becomes of the model's
      rows: `append`; `merge`, by `meta.key`; `upsert` and `update` (see `kettle_upsert`); `dimension` (see `kettle_dimension`);
      `replace`; `rewrite`, for rows that were computed from the table's own; or `gather`,
      for a gold model that only follows its table's loads. `meta.table` names the gold model if this is not it, `meta.adopts` the
      rows with which the table starts, `meta.guards` the tests that stop the load, and `meta.due` the views of the delivered
      batches for which it gives receipts. `kettle_rows` says how values are cast and checked.
      `--full-refresh` changes nothing, and `--empty` and `--sample` load nothing.
