seeds:
  - name: raw_customers
    description: Stands in for the shop's customers, as a replication tool would land them.
  - name: raw_orders
    description: Stands in for the shop's orders, as a replication tool would land them.
    config:
      column_types:
        unit_price: decimal(10, 2)
  - name: raw_payments
    description: Stands in for the shop's payments. The numbers are the card schemes' test numbers.
