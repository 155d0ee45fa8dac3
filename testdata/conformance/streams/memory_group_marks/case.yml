about: Memory group by keeps the case of keys apart even after a sort that ignores it, skips empty text in LAST and MIN, and swaps MIN and MAX on a field sorted in descending order.
sources:
  memory_group_marks_sales: {id: integer primary key, team: text, rep: text, qty: integer, price: "numeric(8,2)", big: "numeric(20,4)", sold: date, paid: boolean}
targets:
  memory_group_marks_marked_memory: {team: text, lowest: text, highest: text, min_qty: bigint, max_qty: bigint, opening: text, closing: text, reps: bigint, mean: "numeric(12,4)", median: double precision, listed: text, ending: date}
  memory_group_marks_plain_memory: {team: text, lowest: text, highest: text, min_qty: bigint, max_qty: bigint, opening: text, closing: text, reps: bigint, mean: "numeric(12,4)", median: double precision, listed: text, ending: date}
  memory_group_marks_marked_runs: {team: text, lowest: text, highest: text, min_qty: bigint, max_qty: bigint, opening: text, closing: text, reps: bigint, mean: "numeric(12,4)", median: double precision, listed: text, ending: date}
runs:
  - rows:
      memory_group_marks_sales:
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
