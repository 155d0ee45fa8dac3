macros:
  - name: kettle_json_spelled
    description: Spells a JSON value as a reader of JSON writes it again, with its spaces, escapes, numbers and order of keys. It fails
      on a key that is there twice.
    arguments:
      - name: value
        type: string
        description: SQL for the text of a valid JSON value, with no white space around it.
      - name: style
        type: string
        description: 'Whose spelling: `kettle`, `javascript`, `jsonb`, `oracle`, `mysql`, `mariadb`, or `mysql or mariadb`, which fails
          where those two differ.'
