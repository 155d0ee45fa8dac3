about: PostgreSQL makes a twin with LIKE, alters its columns in five ways, and swaps it in with two renames.
entry: main.kjb
sources:
  swap_tariff_bands_src: {code: varchar(8) not null, town: varchar(20) default 'none', homes: integer}
targets:
  swap_tariff_bands_live: {code: varchar(8), place: varchar(20), homes: 'numeric(6,1)', band: integer}
runs:
- rows:
    swap_tariff_bands_src: [[b, Bergen, 20], [a, Oslo, 10], [c, null, null]]
- rows:
    swap_tariff_bands_src: [[d, Oslo, 5], [a, Molde, 30]]
