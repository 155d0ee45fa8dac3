macros:
  - name: kettle_init_cap
    description: Gives each word a capital and lowers its other letters. As in Kettle, a word is a run of letters, digits and underscores.
    arguments:
      - name: text
        type: string
        description: SQL for a varchar.
