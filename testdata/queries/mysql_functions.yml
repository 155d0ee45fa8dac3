# Recorded from MariaDB 10.11, in utf8mb4_bin and UTC.
dialect: mysql
collation: case-sensitive
ddl: |
  create table land (id int primary key, name varchar(20), code varchar(3));
  create table bill (id int primary key, land_id int, amount decimal(8,2));
  DELIMITER //
  create function land_name(p_id int) returns varchar(20) reads sql data
  begin
    declare v varchar(20);
    declare missing int default 0;
    declare continue handler for not found set missing = 1;
    select name into v from land where id = p_id;
    if missing = 1 then set v = concat('no ', ifnull(p_id, 'land')); end if;
    return v;
  end //
  create function land_of(p_code varchar(3)) returns int reads sql data
  begin
    declare v int default -1;
    select id from land where code = p_code into v;
    return v;
  end //
  create function net(gross decimal(8,1), parts int) returns decimal(8,2) deterministic
  begin
    declare share decimal(8,3) default 0;
    work: begin
      if parts = 0 or parts is null then leave work; end if;
      set share = gross / parts;
    end work;
    return share * 3;
  end //
  create function total_of(id int) returns decimal(10,2) reads sql data
    return (select sum(amount) from bill where land_id = id) //
  DELIMITER ;
tables:
  land:
    - [1, France, EUR]
    - [2, Spain, EUR]
    - [3, Ecuador, USD]
    - [4, null, NOK]
  bill:
    - [1, 1, 10.06]
    - [2, 3, 200.55]
    - [3, 3, 20.10]
    - [4, 4, -5.00]
    - [5, 0, 7.00]
    - [6, null, 1.00]
queries:
  handler_for_no_row:
    sql: |-
      select id, land_name(land_id) as name, net(amount, land_id) as net from bill
    rows:
      - "1 | 'France' | 30.3"
      - "2 | 'Ecuador' | 200.6"
      - "3 | 'Ecuador' | 20.1"
      - "4 | null | -3.75"
      - "5 | 'no 0' | 0"
      - "6 | 'no land' | 0"
  parameter_before_column:
    sql: |-
      select id, total_of(id) as total from land order by total_of(id) desc limit 3
    rows:
      - "3 | 220.65"
      - "1 | 10.06"
      - "4 | -5"
  one_row_or_none:
    sql: |-
      select id, land_of(code) as same, land_of('XXX') as missing from land where id > 2
    rows:
      - "3 | 3 | -1"
      - "4 | 4 | -1"
  several_rows:
    sql: |-
      select id, land_of(code) as same from land
    fails: true
