macros:
  - name: kettle_random
    description: >-
      A new random value for each row. A model that calls it is a table, so that all its readers see the same values.
    arguments:
      - name: kind
        type: string
        description: >-
          `fraction` for a double from 0 up to 1, `uuid` for the text of a UUID, or `word` for 63 bits in base 32.
