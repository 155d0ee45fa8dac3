about: At fixed positions an enclosure of several characters stays in the values, and a row that leaves one open goes on in the next line.
targets:
  "text_fixed_enclosure_out": {id: bigint, name: varchar(20), town: varchar(20), cents: bigint}
runs:
  - files: {landing/members.txt: members.txt}
