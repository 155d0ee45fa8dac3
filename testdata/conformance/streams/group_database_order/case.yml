about: After an ORDER BY that puts empty text first and nulls last, those are two groups, where a Sort rows makes them one. Rows that are alike in every field keep their own numbers.
sources:
  group_database_order_sales: {id: integer primary key, team: text, rep: text, qty: integer, price: "numeric(8,2)", big: "numeric(20,4)", sold: date, paid: boolean}
targets:
  group_database_order_teams: {team: text, n: bigint, ids: text, pos_teams: bigint}
  group_database_order_ticks: {qty: integer, tick: bigint, before: bigint, ahead: bigint, same: bigint, pos_ticks: bigint}
  group_database_order_presorted: {id: integer, pos_presorted: bigint}
runs:
  - rows:
      group_database_order_sales:
        - [1, "a", "Bo", 3, 10.25, 1.5, "2024-01-05", true]
        - [2, "b", "al", null, null, null, null, null]
        - [3, "a", "", -8, 10.3, 2.25, "2024-01-02", false]
        - [4, null, null, 5, 0.1, null, "2023-12-31", true]
        - [5, "a", "bo", 1, null, 1.5, null, null]
        - [6, "", "Cy", 7, 0.2, 7, "2024-03-01", false]
        - [7, "A", "AL", 2, 1.01, 0.0001, "2024-02-29", true]
        - [8, "c", null, 4, 3.33, 3, "2024-02-01", false]
        - [9, "c", "", 4, 3.34, 4, "2024-02-01", false]
        - [10, "c", "Di", 9, 5.55, 3, "2024-02-03", true]
        - [11, "a", "Al", -2, 0.07, 9, null, null]
        - [12, "c", null, null, 1.12, null, null, null]
