macros:
  - name: kettle_json_member
    description: Gives the JSON text of a member of an object, or null if there is none.
    arguments:
      - name: value
        type: string
        description: SQL for the text of a valid JSON value, with no white space around it.
      - name: key
        type: string
        description: SQL for the key.
      - name: twice
        type: string
        description: 'What counts where the key is there twice: `last`, `first`, or `fail`.'
      - name: refuses_array
        type: bool
        description: Whether it fails on an array, in each of whose elements Oracle would look.
