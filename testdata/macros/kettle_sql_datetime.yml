# Stated from the Transact-SQL reference, "datetime" and "smalldatetime".
- {sql: "{{ kettle_sql_datetime(\"timestamp '1998-01-01 23:59:59.999'\") }}", is: "timestamp '1998-01-02 00:00:00'"}
- {sql: "{{ kettle_sql_datetime(\"timestamp '1998-01-01 23:59:59.995'\") }}", is: "timestamp '1998-01-01 23:59:59.997'"}
- {sql: "{{ kettle_sql_datetime(\"timestamp '1998-01-01 23:59:59.998'\") }}", is: "timestamp '1998-01-01 23:59:59.997'"}
- {sql: "{{ kettle_sql_datetime(\"timestamp '1998-01-01 23:59:59.992'\") }}", is: "timestamp '1998-01-01 23:59:59.993'"}
- {sql: "{{ kettle_sql_datetime(\"timestamp '1998-01-01 23:59:59.994'\") }}", is: "timestamp '1998-01-01 23:59:59.993'"}
- {sql: "{{ kettle_sql_datetime(\"timestamp '1900-01-01 23:59:59.991'\") }}", is: "timestamp '1900-01-01 23:59:59.990'"}
- {sql: "{{ kettle_sql_datetime(\"timestamp '2007-05-08 12:35:29.998'\", small=true) }}", is: "timestamp '2007-05-08 12:35:00'"}
- {sql: "{{ kettle_sql_datetime(\"timestamp '2007-05-08 12:35:29.999'\", small=true) }}", is: "timestamp '2007-05-08 12:36:00'"}
- {sql: "{{ kettle_sql_datetime(\"timestamp '2007-05-09 23:59:59'\", small=true) }}", is: "timestamp '2007-05-10 00:00:00'"}
- {sql: "{{ kettle_sql_datetime('null') }}", is: "null"}
# Stated from "Breaking changes to Database Engine features in SQL Server 2016".
- {sql: "{{ kettle_sql_datetime(\"timestamp '1998-01-01 23:59:59.003'\", thirds=true) }}", is: "timestamp '1998-01-01 23:59:59.003333'"}
- {sql: "{{ kettle_sql_datetime(\"timestamp '1900-01-01 23:59:59.997'\", thirds=true) }}", is: "timestamp '1900-01-01 23:59:59.996667'"}
- {sql: "{{ kettle_sql_datetime(\"timestamp '1998-01-01 23:59:59.990'\", thirds=true) }}", is: "timestamp '1998-01-01 23:59:59.990'"}
