macros:
  - name: kettle_column
    description: >-
      What a load's YAML says of one column: its `data_type` as `type`, and its limits under `meta.storage.columns`. Those are
      `max_length`, `blanks`, `at_least`, `at_most` and `not_null`, as for `kettle_store`; `digits` and `cut`, as for
      `kettle_second_fraction`; `ignores_blanks`, `ignores_case` and `alphabet`, as for `kettle_collated`; and `defaults_to_now`.
    arguments:
      - name: name
        type: string
        description: The column's name, without quotes.
