macros:
  - name: kettle_rows
    description: >-
      The whole rows that a load writes, made from its model's select. Where the YAML has `meta.storage`, each value is cast to its
      column's `data_type` and held to its limits (see `kettle_column`), and no row may repeat a key of `storage.unique`. The select
      of an upsert, an update or a dimension first goes through `kettle_upsert` or `kettle_dimension`.
    arguments:
      - name: load
        type: any
        description: The model's `meta`.
      - name: gold
        type: any
        description: The node of the table's gold model.
