macros:
  - name: kettle_json_number
    description: Spells a JSON number as a reader of JSON writes it again, and fails where that spelling is not known.
    arguments:
      - name: number
        type: string
        description: SQL for the text of a JSON number. It is repeated.
      - name: style
        type: string
        description: 'Whose spelling: `kettle`, `javascript`, `jsonb`, `oracle`, `mysql`, `mariadb`, or `mysql or mariadb`, which fails
          where those two differ.'
