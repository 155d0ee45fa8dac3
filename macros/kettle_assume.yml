macros:
  - name: kettle_assume
    description: >-
      Fails the model, with `assumed_type` in the message, unless a landed table is as ekos-gen has assumed it to be. It adds nothing to the SQL.
    arguments:
      - name: relation
        type: relation
        description: The landed table.
      - name: columns
        type: dict[str, str]
        description: >-
          The types in which each column may have landed: `any type`, `whole number`, or a type of the warehouse, whose sizes may be ranges,
          as in `decimal(1-15, 1-4)`. Several are joined by `or`.
      - name: no_others
        type: bool
        description: Whether the table must have no other columns, except those that a replication tool adds.
      - name: in_order
        type: bool
        description: Whether the columns must stand in this order.
      - name: no_default
        type: list[string]
        description: The columns in which an insert that leaves them out is taken to store a null. Some row must have one, if there are any rows.
      - name: until
        type: optional[str]
        description: The gold model that adopts the table. Once that is built, nothing is checked.
