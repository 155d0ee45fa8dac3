# Not recorded: the rows are stated from the SQL Language Reference of Oracle Database 19c, on the page of each function,
# and on "Nulls", "Joins" and "Format Models".
dialect: oracle
ddl: |
  create table dept (id number(4) primary key, name varchar2(10), code char(4));
  create table emp (id number(6) primary key, dept_id number(4), name varchar2(10), pay number, hired date);
  create or replace function dept_name (p_id in number) return varchar2 is
    v_name dept.name%type;
  begin
    select name into v_name from dept where id = p_id;
    return v_name;
  end;
  /
  create or replace function only_member (p_dept number) return number is
    v_id number;
  begin
    select id into v_id from emp where dept_id = p_dept;
    return v_id;
  exception
    when no_data_found then return 0;
    when others then return -1;
  end;
  /
tables:
  dept: [[10, Sales, S], [20, Legal, null], [30, Empty, E]]
  emp:
    - [1, 10, Ann, 0.5, "1995-02-28 10:30:00"]
    - [2, 10, null, 1200, "1995-01-01 00:00:00"]
    - [3, 20, Cy, null, null]
    - [4, null, Di, 7, "1992-10-27 18:00:00"]
queries:
  marked_join:
    sql: |-
      SELECT d.name, e.id FROM emp e, dept d WHERE e.dept_id(+) = d.id AND e.name(+) <> 'Cy' AND d.id > 0
    rows:
      - "'Sales' | 1"
      - "'Legal' | null"
      - "'Empty' | null"
  # From the PL/SQL Language Reference, "SELECT INTO Statement" and "Predefined Exceptions": SQL takes NO_DATA_FOUND for a null.
  stored_functions:
    sql: |-
      SELECT id, dept_name(id + 10), only_member(id) FROM dept
    rows:
      - "10 | 'Legal' | -1"
      - "20 | 'Empty' | 3"
      - "30 | null | 0"
  loose_spelling:
    sql: |-
      SELECT id， NVL（name， 'none'） FROM emp WHERE id > = 2 AND id < > 4
    rows:
      - "2 | 'none'"
      - "3 | 'Cy'"
  marked_chain:
    sql: |-
      SELECT e.id, d.name, peer.id FROM emp e, emp peer, dept d WHERE d.id = peer.dept_id(+) AND e.dept_id = d.id(+) AND e.id > 2
    rows:
      - "3 | 'Legal' | 3"
      - "4 | null | null"
  rownum:
    sql: |-
      SELECT ROWNUM, id FROM (SELECT id FROM emp ORDER BY pay DESC) WHERE ROWNUM < 3
    rows:
      - "1 | 3"
      - "2 | 2"
  minus:
    sql: |-
      SELECT id FROM dept MINUS SELECT dept_id FROM emp
    rows:
      - "30"
  empty_text_is_null:
    sql: |-
      SELECT name || '', name || '-' || pay, NVL(SUBSTR(name, 3), 'none'), LENGTH(TRIM(' ')), REPLACE(name, 'n'), NVL2(name, 1, 0), DECODE(name, NULL, 'nobody', 'Ann', 1, name) FROM emp
    rows:
      - "'Ann' | 'Ann-.5' | 'n' | null | 'A' | 1 | '1'"
      - "null | '-1200' | 'none' | null | null | 0 | 'nobody'"
      - "'Cy' | 'Cy-' | 'none' | null | 'Cy' | 1 | 'Cy'"
      - "'Di' | 'Di-7' | 'none' | null | 'Di' | 1 | 'Di'"
  fixed_width:
    sql: |-
      SELECT id, LENGTH(code) FROM dept WHERE code = 'S' OR name = ''
    rows:
      - "10 | 4"
  text_examples:
    sql: |-
      SELECT SUBSTR('ABCDEFG', 3, 4), SUBSTR('ABCDEFG', -5, 4), SUBSTR('ABCDEFG', 0, 2), INSTR('CORPORATE FLOOR', 'OR', 3, 2), INSTR('CORPORATE FLOOR', 'OR', -1), INITCAP('the soap'), LPAD('Page 1', 15, '*.'), LTRIM('<=====>BROWNING<=====>', '<>='), TRANSLATE('SQL*Plus User''s Guide', ' */''', '___'), REGEXP_REPLACE('515.123.4567', '([[:digit:]]{3})\.([[:digit:]]{3})\.([[:digit:]]{4})', '(\1) \2-\3'), REGEXP_SUBSTR('500 Oracle Parkway, Redwood Shores, CA', ',[^,]+,') FROM dual
    rows:
      - "'CDEF' | 'CDEF' | 'AB' | 14 | 14 | 'The Soap' | '*.*.*.*.*Page 1' | 'BROWNING<=====>' | 'SQL_Plus_Users_Guide' | '(515) 123-4567' | ', Redwood Shores,'"
  number_examples:
    sql: |-
      SELECT 7 / 2, ROUND(15.193, 1), ROUND(15.193, -1), TRUNC(15.79, 1), TRUNC(15.79, -1), MOD(-11, 4), MOD(11, 0), CEIL(-15.7), POWER(3, 2), GREATEST(1, NULL), '3' + 1, TO_NUMBER('1.50'), TO_CHAR(-1234567890, '9999999999'), TO_CHAR(0, '99.99'), TO_CHAR(-0.2, '90.99'), TO_CHAR(123.456, 'FM999.009'), TO_CHAR(1234, '99') FROM dual
    rows:
      - "3.5 | 15.2 | 20 | 15.7 | 10 | -3 | 11 | -15 | 9 | null | 4 | 1.5 | '-1234567890' | '   .00' | ' -0.20' | '123.456' | '###'"
  aggregates:
    sql: |-
      SELECT AVG(id), COUNT(*) / 8, LISTAGG(name, '; ') WITHIN GROUP (ORDER BY hired) FROM emp
    rows:
      - "2.5 | 0.5 | 'Di; Ann; Cy'"
  dates:
    sql: |-
      SELECT hired + 1.5, TRUNC(hired), TRUNC(hired, 'YEAR'), ADD_MONTHS(hired, 1), LAST_DAY(hired - 1), hired - DATE '1995-02-27', hired - INTERVAL '2' HOUR, EXTRACT(MONTH FROM hired), MONTHS_BETWEEN(TO_DATE('02-02-1995', 'MM-DD-YYYY'), TO_DATE('01-01-1995', 'MM-DD-YYYY')) FROM emp WHERE id = 1
    rows:
      - "1995-03-01 22:30:00 | 1995-02-28 | 1995-01-01 | 1995-03-31 10:30:00 | 1995-02-28 10:30:00 | 1.4375 | 1995-02-28 08:30:00 | 2 | 1.032258064516129"
  date_formats:
    sql: |-
      SELECT TO_CHAR(hired, 'DD-MON-YY HH:MI AM'), TO_CHAR(hired, 'fmMonth DD, YYYY'), TO_CHAR(hired, 'Day'), TO_DATE('27-OCT-98', 'DD-MON-RR'), TO_DATE('2017/10/27 18', 'YYYY-MM-DD HH24:MI') FROM emp WHERE id = 4
    rows:
      - "'27-OCT-92 06:00 PM' | 'October 27, 1992' | 'Tuesday  ' | 1998-10-27 | 2017-10-27 18:00:00"
  ignoring_nulls:
    sql: |-
      SELECT id, LAST_VALUE(name IGNORE NULLS) OVER (ORDER BY id) FROM emp ORDER BY id FETCH FIRST 2 ROWS ONLY
    rows:
      - "1 | 'Ann'"
      - "2 | 'Ann'"
  counting_rows:
    sql: |-
      SELECT LEVEL * 2 AS twice, BITAND(LEVEL, 6) AS bits, (SELECT MEDIAN(pay) FROM emp) AS middle FROM dual CONNECT BY LEVEL < 4
    rows:
      - "2 | 0 | 7"
      - "4 | 2 | 7"
      - "6 | 2 | 7"
  lists_and_shares:
    sql: |-
      SELECT id, REGEXP_SUBSTR(',a,,bc,d', '[^,]+', 1, 2) AS piece, RATIO_TO_REPORT(id) OVER () AS part, NEXT_DAY(DATE '2009-10-15', 'TUESDAY') AS later,
        LOG(10, 100) AS two FROM emp WHERE id IN (1, 3)
    rows:
      - "1 | 'bc' | 0.25 | 2009-10-20 | 2"
      - "3 | 'bc' | 0.75 | 2009-10-20 | 2"
  # "DECODE" compares with nonpadded semantics, in the type of its first search.
  decode_keeps_padding:
    sql: |-
      SELECT DECODE(code, 'S', 1, 0), DECODE(code, 'S   ', 1, 0), CASE code WHEN 'S' THEN 1 ELSE 0 END, DECODE(id, '010', 'text', '10', 'plain') FROM dept WHERE id = 10
    rows:
      - "0 | 1 | 1 | 'plain'"
  # "Format Models": "The RR Datetime Format Element" and "String-to-Date Conversion Rules". The years hold until 2049.
  centuries:
    sql: |-
      SELECT TO_DATE('27-OCT-1949', 'DD-MON-RR'), TO_DATE('27-OCT-49', 'DD-MON-RRRR'), TO_DATE('27-OCT-50', 'DD-MON-RRRR'), TO_DATE('27-OCT-98', 'DD-MON-YY'),
        TO_DATE('27-OCT-1998', 'DD-MON-YY'), TO_CHAR(TO_DATE('27-OCT-98', 'DD-MON-YYYY'), 'YYYY'), TO_DATE('981027183000', 'RRMMDDHH24MISS') FROM dual
    rows:
      - "1949-10-27 | 2049-10-27 | 1950-10-27 | 2098-10-27 | 1998-10-27 | '0098' | 1998-10-27 18:30:00"
  lenient_dates:
    sql: |-
      SELECT TO_DATE('0207', 'MM/YY'), TO_DATE('02#07', 'MM/YY'), TO_DATE('20171027', 'YYYY-MM-DD HH24:MI:SS'), TO_DATE('7-Oct-2017', 'DD/MM/YYYY'),
        TO_DATE('7 october 2017', 'DD-MM-YYYY'), TO_DATE('7-MARCH-2017', 'DD-MON-YYYY'), TO_DATE('Mar 7 2017', 'Month DD, YYYY'), TO_DATE('2017-1-2T3', 'YYYY-MM-DD"T"HH24') FROM dual
    rows:
      - "2007-02-01 | 2007-02-01 | 2017-10-27 | 2017-10-07 | 2017-10-07 | 2017-03-07 | 2017-03-07 | 2017-01-02 03:00:00"
  fail_date_without_day:
    sql: |-
      SELECT TO_DATE('2017-10', 'YYYY-MM-DD') FROM dual
    fails: true
