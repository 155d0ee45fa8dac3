macros:
  - name: kettle_loop_variable
    description: Reads a variable as the turn before has left it, inside `kettle_loop`. Generated models spell its SQL out.
    arguments:
      - name: name
        type: string
        description: One of the loop's `names`.
      - name: depth
        type: integer
        description: The loop's `depth`.
