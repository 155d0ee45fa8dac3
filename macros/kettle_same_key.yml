macros:
  - name: kettle_same_key
    description: >-
      A join condition under which null equals null, spelled so that both engines can hash it.
    arguments:
      - name: a
        type: string
        description: SQL for one key.
      - name: b
        type: string
        description: SQL for the other.
      - name: type
        type: optional[string]
        description: Their SQL type without its size, such as `bigint`. Without it Trino compares their text.
