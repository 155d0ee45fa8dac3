macros:
  - name: kettle_all_places
    description: Gives a decimal as it is. It fails if the decimal has more places than the warehouse keeps of a column whose own type keeps them all.
    arguments:
      - name: value
        type: string
        description: SQL for a decimal.
      - name: places
        type: integer
        description: The most places.
      - name: column
        type: string
        description: The column's name, for the message.
