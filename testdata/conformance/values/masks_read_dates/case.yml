about: "Each mask reads the texts that Java reads; the others take the error hop."
sources:
  masks_read_dates_in: {"id": "integer", "txt": "varchar(200)"}
targets:
  masks_read_dates_dates: {"id": "integer", "mask": "integer", "txt": "timestamp"}
  masks_read_dates_stamps: {"id": "integer", "mask": "integer", "txt": "timestamp"}
runs:
  - rows:
      masks_read_dates_in:
        - [1, "2024-02-29"]
        - [2, "2023-02-29"]
        - [3, "2024-2-9x"]
        - [4, "20240229"]
        - [5, "2024 1 5"]
        - [6, "2024"]
        - [7, "2024-13-01"]
        - [8, "5JAN2024"]
        - [9, "Mon, 1 January 2024 12:30 am"]
        - [10, "Tue, 1 Jan 2024 1:30 PM"]
        - [11, "2024-01-01T10:00:00.5+05:30"]
        - [12, "2024-01-01T10:00:00.000Z"]
        - [13, "2024-02-30 01:02:03.123456"]
        - [14, "2024/02/03 01:02:03.25"]
        - [15, "03/02/2024 24:00"]
        - [16, "1/2/99"]
        - [17, " 2024- 1- 2"]
        - [18, ""]
        - [19, null]
