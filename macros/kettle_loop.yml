macros:
  - name: kettle_loop
    description: Runs a script's loop, and gives the last value of its first variable. After the number of turns, it takes SQL for each
      variable's first value and then its next. `names` and `types` list the variables, and `depth` counts the loops around this one.
      A turn reads the variable `total` of the outermost loop as `(_loop0).total`, and that of a loop inside it as `(_loop1).total`.
