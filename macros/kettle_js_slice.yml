macros:
  - name: kettle_js_slice
    description: Takes the elements of an array from one position up to another.
    arguments:
      - name: texts
        type: string
        description: SQL for an array.
      - name: start
        type: string
        description: SQL for a position from 0 to the array's length. It is repeated.
      - name: end
        type: string
        description: SQL for another, whose element is left out.
