macros:
  - name: kettle_jaro
    description: Gives the Jaro similarity of two texts, from 0 to 1, as the Fuzzy match step computes it. Its characters match over a longer reach than the engines' own do.
    arguments:
      - name: a
        type: string
        description: SQL for a varchar.
      - name: b
        type: string
        description: SQL for a varchar.
      - name: winkler
        type: bool
        description: Raises the similarity of texts that start alike.
