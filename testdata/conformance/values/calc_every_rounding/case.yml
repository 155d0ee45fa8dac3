about: "Each rounding function and mode, on an Integer, a Number and a BigNumber, with places and mode from fields."
sources:
  calc_every_rounding_in: {"id": "integer", "i": "bigint", "n": "double precision", "b": "numeric(20,4)", "places": "integer", "how": "integer"}
targets:
  calc_every_rounding_out: {"id": "integer", "round_1_i": "bigint", "round_1_n": "double precision", "round_1_b": "numeric(30,12)", "round_2_i": "bigint", "round_2_n": "double precision", "round_2_b": "numeric(30,12)", "round_std_1_i": "bigint", "round_std_1_n": "double precision", "round_std_1_b": "numeric(30,12)", "round_std_2_i": "bigint", "round_std_2_n": "double precision", "round_std_2_b": "numeric(30,12)", "round_custom_1_i": "bigint", "round_custom_1_n": "double precision", "round_custom_1_b": "numeric(30,12)", "ceil_i": "bigint", "ceil_n": "double precision", "ceil_b": "numeric(30,12)", "floor_i": "bigint", "floor_n": "double precision", "floor_b": "numeric(30,12)", "custom_n": "double precision", "custom_b": "numeric(30,12)"}
runs:
  - rows:
      calc_every_rounding_in:
        - [1, 1250, 2.675, "2.6750", 2, 6]
        - [2, -1250, -2.5, "-2.5", 0, -1]
        - [3, 1350, -1.005, "-1250", -2, 4]
        - [4, 15, 0.5, "0.05", 1, 5]
        - [5, -15, -0.001, "-99.99", -1, 0]
        - [6, 19, 1.99, "9.9999", 1, 1]
        - [7, 11, 1e+18, "1.01", 1, 2]
        - [8, -11, -1.01, "-1.01", -1, 3]
        - [9, null, null, null, 1, 1]
