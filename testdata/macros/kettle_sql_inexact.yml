# The values are those of PostgreSQL 15 for numerics.
- {sql: "{{ kettle_sql_inexact('sqrt(0.0049e0)') }}", is: "0.07"}
- {sql: "{{ kettle_sql_inexact('power(1.1e0, 2)') }}", is: "1.21"}
- {sql: "{{ kettle_sql_inexact('power(10e0, 17)') }}", is: "100000000000000000"}
- {sql: "round({{ kettle_sql_inexact('sqrt(2e0)') }}, 15)", is: "1.414213562373095"}
- {sql: "{{ kettle_sql_inexact('power(3e0, 35)') }}", fails: more digits than a double holds}
- {sql: "{{ kettle_sql_inexact('cast(null as double)') }}", is: "null"}
