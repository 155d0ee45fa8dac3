about: Oracle's (+) keeps a department with no staff, || skips a null, DECODE matches a null, and ADD_MONTHS keeps the end of a month.
database: oracle
stated_from: Oracle Database 19c SQL Language Reference, "Joins" (outer joins), "Concatenation Operator", "Nulls", "DECODE", "NVL", "ADD_MONTHS" and "TO_CHAR (datetime)"
sources:
  "ora_staff_report_dept": {id: number(4) primary key, name: varchar2(10)}
  "ora_staff_report_emp": {id: number(6) primary key, dept_id: number(4), name: varchar2(10), pay: "number(8,2)", hired: date}
targets:
  "ora_staff_report_out": {label: varchar2(30), state: varchar2(10), half: "number(8,2)", review: varchar2(10), blank: varchar2(10)}
runs:
  - rows:
      "ora_staff_report_dept": [[10, Sales], [30, Empty]]
      "ora_staff_report_emp": [[1, 10, Ann, 7, "1995-02-28 10:30:00"], [2, 10, null, null, "1995-01-15 00:00:00"], [3, null, Di, 1, null]]
