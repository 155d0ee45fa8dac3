macros:
  - name: test_kettle_unique_key
    description: >-
      A test like dbt's `unique`, for a key of several columns. As in a database's unique key, a row with a null in one of them
      repeats no other.
    arguments:
      - name: model
        type: relation
        description: The table.
      - name: columns
        type: list[string]
        description: The key's columns, as SQL spells them.
