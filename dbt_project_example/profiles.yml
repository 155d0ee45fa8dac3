shop:
  target: duckdb
  outputs:
    duckdb:
      type: duckdb
      path: lakehouse.duckdb
      schema: dev
      threads: 2
      settings:
        TimeZone: UTC
    # A Trino on this machine with an Iceberg catalog, such as the one that `make test-trino` starts.
    trino:
      type: trino
      method: none
      user: dbt
      host: 127.0.0.1
      port: "{{ env_var('EKOS_TRINO_PORT', '8080') | as_number }}"
      database: lakehouse
      schema: dev
      threads: 2
      timezone: UTC
      cert: true
