about: "Each arithmetic function runs in the type of field A."
sources:
  calc_every_arithmetic_in: {"id": "integer", "i": "bigint", "j": "integer", "n": "double precision", "b": "numeric(20,4)", "s": "numeric(8,2)", "t": "varchar(200)"}
targets:
  calc_every_arithmetic_out: {"id": "integer", "add_i": "bigint", "add_n": "double precision", "add_b": "numeric(30,12)", "subtract_i": "bigint", "subtract_n": "double precision", "subtract_b": "numeric(30,12)", "multiply_i": "bigint", "multiply_n": "double precision", "multiply_b": "numeric(30,12)", "divide_i": "bigint", "divide_n": "double precision", "divide_b": "numeric(30,12)", "square_i": "bigint", "square_n": "double precision", "square_b": "numeric(30,12)", "percent_1_i": "bigint", "percent_1_n": "double precision", "percent_1_b": "numeric(30,12)", "percent_2_i": "bigint", "percent_2_n": "double precision", "percent_2_b": "numeric(30,12)", "percent_3_i": "bigint", "percent_3_n": "double precision", "percent_3_b": "numeric(30,12)", "combination_1_i": "bigint", "combination_1_n": "double precision", "combination_1_b": "numeric(30,12)", "combination_2_i": "bigint", "combination_2_n": "double precision", "combination_2_b": "numeric(30,12)", "abs_i": "bigint", "abs_n": "double precision", "abs_b": "numeric(30,12)", "remainder_i": "bigint", "remainder_n": "double precision", "remainder_b": "numeric(30,12)", "nvl_i": "bigint", "nvl_n": "double precision", "nvl_b": "numeric(30,12)", "root_i": "double precision", "root_b": "numeric(30,12)", "less_text": "double precision", "plus_text": "varchar(200)", "repeated": "varchar(200)", "chained": "numeric(30,12)", "as_number": "double precision", "as_flag": "boolean", "as_date": "timestamp"}
runs:
  - rows:
      calc_every_arithmetic_in:
        - [1, 7, 2, 2.5, "10.5", "12.30", "3"]
        - [2, -7, 3, -2.675, "-0.3333", "-1.55", "-4.9"]
        - [3, 1250, -2, 1000000.0, "123456789.125", "7.00", "1,000"]
        - [4, null, 1, null, null, "1.00", null]
        - [5, 3, null, 0.5, "3", null, "2"]
