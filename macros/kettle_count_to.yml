macros:
  - name: kettle_count_to
    description: An array of the whole numbers from 1, to unnest a row by. It is empty if the last is below 1.
    arguments:
      - name: last
        type: string
        description: SQL for the last number, below 100 million.
