about: Call DB procedure takes a function's result and a procedure's OUT and INOUT parameters from MySQL, whose driver converts them.
database: mysql
definitions:
- |-
  CREATE FUNCTION my_call_outputs_price(p_item INT) RETURNS DECIMAL(8,2) READS SQL DATA
  RETURN (SELECT price FROM my_call_outputs_items WHERE id = p_item)
- |-
  CREATE PROCEDURE my_call_outputs_describe(IN p_item INT, OUT o_name VARCHAR(20), INOUT io_count INT, OUT o_price DECIMAL(8,2), OUT o_dear TINYINT, OUT o_since DATE)
  BEGIN
    SELECT name, price, price > 5, since INTO o_name, o_price, o_dear, o_since FROM my_call_outputs_items WHERE id = p_item;
    IF o_name IS NOT NULL THEN
      SET io_count = io_count * 2;
    END IF;
  END
sources:
  my_call_outputs_lines: {id: int, item: int, pieces: int}
  my_call_outputs_items: {id: int primary key, name: varchar(20), price: 'decimal(8,2)', since: date}
targets:
  my_call_outputs_out: {id: int, item: int, pieces: int, whole_price: int, name: varchar(20), price: double, dear: char(1), since: datetime}
runs:
- rows:
    my_call_outputs_lines:
    - [1, 1, 3]
    - [2, 2, null]
    - [3, 9, 4]
    - [4, null, 5]
    my_call_outputs_items:
    - [1, nut, '2.75', '2020-02-29']
    - [2, bolt, '7.10', null]
