about: Data grid reads each cell by its mask; blanks and the null-if text are null, or empty in a String. Switch / case converts to the type of its cases, and a null takes the default only without a case of its own.
sources: {}
targets:
  datagrid_cells_out: {id: integer, label: text, amount: double precision, day: date, flag: boolean, big: "numeric(20,4)", pos_out: bigint}
  datagrid_cells_seven: {id: integer}
  datagrid_cells_other: {id: integer}
  datagrid_cells_nothing: {id: integer}
  datagrid_cells_two: {id: integer}
  datagrid_cells_rest: {id: integer}
  datagrid_cells_yes: {id: integer}
  datagrid_cells_not_yes: {id: integer}
  datagrid_cells_twos: {id: integer}
  datagrid_cells_no_amount: {id: integer}
  datagrid_cells_larger: {id: integer}
runs:
  - rows: {}
