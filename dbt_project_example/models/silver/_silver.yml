models:
  - name: public__customers
    description: The shop's public.customers. ekos-gen finds it by its name.
    columns:
      - name: customer_id
        data_tests: [unique, not_null]
  - name: public__orders
    description: The shop's public.orders. ekos-gen finds it by its name.
    columns:
      - name: id
        data_tests: [unique, not_null]
  - name: public__payments
    description: The shop's public.payments. ekos-gen finds it by its name.
