macros:
  - name: kettle_facts
    description: >-
      Runs the tests of the facts that a model relies on, where dbt has not selected their gate, and fails if one has rows.
      A gate is a model with the materialisation of this name. It stores nothing, and lists the tests of one landed table in
      `meta.guards`. It runs those that dbt has not selected, as under `dbt run`.
