macros:
  - name: kettle_loop
    description: Runs a script's loop, and gives the last value of its first variable. After the number of turns, it takes SQL for each
      variable's first value and then its next, which reads the variables with `kettle_loop_variable`. `names` and `types` list the
      variables, and `depth` counts the loops around this one.
