about: Names of months, days and halves of a day are printed in several locales. A month that stands alone may have another form.
sources:
  locale_names_printed_src: {id: integer, day: date, at: timestamp}
targets:
  locale_names_printed_out: {id: integer, de: varchar(40), pt: varchar(40), it: varchar(40), it_alone: varchar(40), pl: varchar(40), pl_alone: varchar(40),
    sv: varchar(40), es: varchar(40), au: varchar(40), nl: varchar(40), stamp: varchar(40), stamp_alone: varchar(40)}
runs:
- rows:
    locale_names_printed_src:
    - [1, '2021-01-06', '2021-01-06 15:00:00']
    - [2, '2021-03-20', '2021-03-20 09:00:00']
    - [3, null, null]
