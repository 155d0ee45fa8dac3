about: File exists looks for a file of each shop in a Data grid, on two nights.
targets:
  file_exists_listed_out: {shop: varchar(8), delivered: boolean}
runs:
- files: {landing/north.txt: ready.txt}
- files: {landing/north.txt: null, landing/south.txt: ready.txt}
