about: "Each mask reads the texts that Java reads; the others take the error hop."
sources:
  masks_read_numbers_in: {"id": "integer", "txt": "varchar(200)"}
targets:
  masks_read_numbers_numbers: {"id": "integer", "mask": "integer", "txt": "double precision"}
  masks_read_numbers_integers: {"id": "integer", "mask": "integer", "txt": "bigint"}
  masks_read_numbers_decimals: {"id": "integer", "mask": "integer", "txt": "numeric(30,12)"}
runs:
  - rows:
      masks_read_numbers_in:
        - [1, "12"]
        - [2, "-12.75"]
        - [3, "1,234.5"]
        - [4, "1.234,5"]
        - [5, "1,"]
        - [6, ".5"]
        - [7, "5."]
        - [8, "1E3"]
        - [9, "1e3"]
        - [10, "+7"]
        - [11, " 7"]
        - [12, "7 kg"]
        - [13, "(3)"]
        - [14, "3-"]
        - [15, "12.5%"]
        - [16, "$4.20"]
        - [17, "--1"]
        - [18, "."]
        - [19, "9007199254740993"]
        - [20, ""]
        - [21, null]
