about: A template with a question mark only names the fields, a repeated query is not run again, and a Boolean from an unset variable is false.
sources:
  dynamic_sql_marks_people: {age: integer}
  dynamic_sql_marks_bands: {band: varchar(8), lo: integer, hi: integer}
targets:
  dynamic_sql_marks_out: {age: integer, band: varchar(8), flag: boolean}
runs:
- rows:
    dynamic_sql_marks_people: [[3], [3], [17], [99], [99], [null]]
    dynamic_sql_marks_bands: [[child, 0, 17], [adult, 17, 64]]
