macros:
  - name: kettle_datedif
    description: Counts whole years or months from one date to another, as Formula's DATEDIF does. It is negative if the second is earlier.
    arguments:
      - name: start
        type: string
        description: SQL for a date.
      - name: finish
        type: string
        description: SQL for a date.
      - name: unit
        type: string
        description: One of `y` and `m`; `ym` for the months beyond whole years; `md` and `yd` for the days beyond whole months and years.
