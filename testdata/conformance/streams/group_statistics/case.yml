about: Median, percentiles, deviations, averages and distinct counts of each type, with groups of one value and of none.
sources:
  group_statistics_sales: {id: integer primary key, team: text, rep: text, qty: integer, price: "numeric(8,2)", big: "numeric(20,4)", sold: date, paid: boolean}
targets:
  group_statistics_out: {team: text, median: double precision, p30: double precision, p90: double precision, dev: double precision, dev_sample: double precision, avg_qty: bigint, avg_price: "numeric(12,4)", avg_big: "numeric(20,6)", sum_big: "numeric(20,4)", reps: bigint, days: bigint, lowest: text, highest: text, earliest: date, any_paid: boolean, prices: text, never: bigint, pos_out: bigint}
  group_statistics_ranks: {p50: double precision, p100: double precision, dev: double precision}
  group_statistics_rows: {id: integer, total: double precision, mean: bigint, low: text, n: bigint, so_far: "numeric(20,4)", mean_so_far: double precision}
  group_statistics_runs: {id: integer, median: double precision, reps: text, kinds: bigint, opening: bigint, line: bigint, pos_runs: bigint}
runs:
  - rows:
      group_statistics_sales:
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
