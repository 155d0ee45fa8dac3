# MySQL 8.0.33 keeps these lists whole, or cuts them, with group_concat_max_len = 4.
- {sql: "{{ kettle_sql_uncut(\"'ab,c'\", 4) }}", is: "'ab,c'"}
- {sql: "{{ kettle_sql_uncut(\"'äb,c'\", 4) }}", fails: group_concat_max_len}
- {sql: "{{ kettle_sql_uncut('cast(null as varchar)', 4) }}", is: "null"}
