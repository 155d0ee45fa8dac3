macros:
  - name: kettle_pair_similarity
    description: Gives the share of neighbouring characters that the words of two texts have in common, from 0 to 1. It is null where neither has a pair, unless both are empty.
    arguments:
      - name: a
        type: string
        description: SQL for a varchar.
      - name: b
        type: string
        description: SQL for a varchar.
