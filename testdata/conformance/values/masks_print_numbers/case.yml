about: "Masks print a Number by its binary value and a BigNumber by its digits, with halves to even, affixes, grouping and padding."
sources:
  masks_print_numbers_in: {"id": "integer", "n": "double precision", "b": "numeric(24,6)", "i": "bigint", "s": "numeric(9,3)"}
targets:
  masks_print_numbers_out: {"id": "integer", "n0": "varchar(200)", "n1": "varchar(200)", "n2": "varchar(200)", "n3": "varchar(200)", "n4": "varchar(200)", "n5": "varchar(200)", "n6": "varchar(200)", "n7": "varchar(200)", "n8": "varchar(200)", "n9": "varchar(200)", "n10": "varchar(200)", "b0": "varchar(200)", "b1": "varchar(200)", "b2": "varchar(200)", "b3": "varchar(200)", "b4": "varchar(200)", "b5": "varchar(200)", "b6": "varchar(200)", "b7": "varchar(200)", "b8": "varchar(200)", "b9": "varchar(200)", "b10": "varchar(200)", "i0": "varchar(200)", "i1": "varchar(200)", "i2": "varchar(200)", "i4": "varchar(200)", "i6": "varchar(200)", "i7": "varchar(200)", "i8": "varchar(200)", "s0": "varchar(200)", "s1": "varchar(200)", "s2": "varchar(200)", "s4": "varchar(200)", "s6": "varchar(200)", "s7": "varchar(200)", "s8": "varchar(200)"}
runs:
  - rows:
      masks_print_numbers_in:
        - [1, 0.125, "0.125", 0, "0.125"]
        - [2, 2.675, "2.675", 7, "2.675"]
        - [3, -0.004, "-0.004", -42, "-0.004"]
        - [4, 1234567.891, "123456789012345678.5", 1234567, "123456.785"]
        - [5, 0.165, "0.5", 9223372036854775, "0.165"]
        - [6, -1.5, "-2.5", -1000, "-2.5"]
        - [7, 1000000000000000.0, "0", 100, "0"]
        - [8, 1.00000000005, "999.995", 5, "999.995"]
        - [9, 5e-05, "0.000001", 12, "0.005"]
        - [10, null, null, null, null]
