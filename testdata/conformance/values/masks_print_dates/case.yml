about: "Every pattern letter prints as in Java; a Timestamp prints a fraction where a Date prints milliseconds."
sources:
  masks_print_dates_in: {"id": "integer", "t": "timestamp", "d": "date"}
targets:
  masks_print_dates_out: {"id": "integer", "m0": "varchar(200)", "m1": "varchar(200)", "m2": "varchar(200)", "m3": "varchar(200)", "m4": "varchar(200)", "m5": "varchar(200)", "m6": "varchar(200)", "m7": "varchar(200)", "m8": "varchar(200)", "m9": "varchar(200)", "m10": "varchar(200)", "m11": "varchar(200)", "m12": "varchar(200)", "m13": "varchar(200)", "m14": "varchar(200)"}
runs:
  - rows:
      masks_print_dates_in:
        - [1, "2024-12-29 00:05:09.004", "2024-12-29"]
        - [2, "2021-01-03 12:00:00.999999", "2021-01-03"]
        - [3, "1969-07-01 23:59:59.05", "1969-07-01"]
        - [4, "2024-03-31 01:30:00", "1887-06-05"]
        - [5, null, null]
