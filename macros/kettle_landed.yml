macros:
  - name: kettle_landed
    description: >-
      The rows that `ekos-gen intake` has landed for a source: a table on Trino, and a file under `pentaho_intake` on DuckDB.
      Before the first intake there are none.
    arguments:
      - name: relation
        type: relation
        description: A table of the source `pentaho__intake`.
