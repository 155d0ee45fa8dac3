# yaml-language-server: $schema=../schema/pentaho_sources.schema.json
version: 1

packages:
  - name: shop            # part of the generated folder, model and tag names
    path: etl             # the folder of Kettle files
    entry: [nightly.kjb, cards.ktr]  # what the scheduler hands to kitchen.sh and pan.sh

  # A delivered feed. Its job names the marker and the archive, so `ekos-gen intake` needs no settings.
  - name: supplier
    path: supplier
    entry: [supplier_daily.kjb]

# cards.ktr has a step with no built-in rule. The program ekos-pack-cards, which is installed with ekos-gen, has one.
packs:
  - name: cards

# By the names that the Kettle files give them.
connections:
  # The shop's database. public.orders is read through this project's model public__orders, and
  # public.customers likewise. A table with no such model would be read from `schema`.
  shop:
    schema: raw
    ddl: [ddl/shop.sql]   # the columns' types, and the keys

  # The warehouse that Kettle loads. Each table that it writes becomes a gold model.
  dwh:
    schema: raw_dwh
    ddl: [ddl/dwh.sql]

  # The SQL Server connection `crm` is not listed, as its tables have not landed in the lakehouse.
  # So gold__leads is disabled, and says why.
