about: Names of months and days are read in six languages, full or short and in any case. An English one then fails the run.
sources:
  locale_names_read_src: {id: integer, de: varchar(40), fr: varchar(40), pt: varchar(40), cs: varchar(40), es: varchar(40), ru: varchar(40), it: varchar(40)}
targets:
  locale_names_read_out: {id: integer, de: timestamp, fr: timestamp, pt: timestamp, cs: timestamp, es: timestamp, ru: timestamp, it: timestamp}
runs:
- rows:
    locale_names_read_src:
    - [1, 3. März 2021, mer. 3 févr. 2021, 03/fev/2021, 3 června 2021, ene-2021, 3 мая 2021, 3 gennaio 2021]
    - [2, 31. DEZ 2020, jeudi 15 juillet 2021, 15/Março/2021, 3 července 2021, Septiembre-2021, 3 Марта 2021, 4 giu 2021]
    - [3, 1. Mär 2020, LUN. 2 AOÛT 2021, 01/DEZ/2021, 3 Čvc 2021, null, 3 дек 2021, '2021-02-03 04:05:06']
- rows:
    locale_names_read_src:
    - [1, 3. March 2021, null, null, null, null, null, null]
  fails: March is no German month.
