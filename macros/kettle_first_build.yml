macros:
  - name: kettle_first_build
    description: >-
      SQL that is true when an incremental model creates its table, and false when it adds to it.
