macros:
  - name: kettle_built
    description: >-
      The table of a model as an earlier run left it, or none before its first build. Unlike `ref`, it adds no dependency, so a
      model can read the table that it feeds.
    arguments:
      - name: model_name
        type: string
        description: The model's name.
