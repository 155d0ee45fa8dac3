about: Dynamic SQL row with two forms of query, a variable, an outer join, the template's names and reuse. Table exists and Column exists take names from data.
database: mysql
sources:
  dynamic_sql_outer_trips: {id: int, line: varchar(8), late: int}
  dynamic_sql_outer_stops: {line: varchar(8), stop: varchar(8), minute: int}
  dynamic_sql_outer_names: {name: varchar(40)}
targets:
  dynamic_sql_outer_out: {id: int, place: varchar(8), due: int, n: int}
  dynamic_sql_outer_first: {id: int, place: varchar(8)}
  dynamic_sql_outer_found: {name: varchar(40), is_table: char(1), is_column: char(1)}
runs:
- rows:
    dynamic_sql_outer_trips: [[1, red, 5], [2, red, null], [3, red, null], [4, blue, 0], [5, null, 1], [6, red, 20]]
    dynamic_sql_outer_stops: [[red, mill, 5], [red, quay, 12], [red, park, 25], [green, zoo, 1]]
    dynamic_sql_outer_names: [[dynamic_sql_outer_stops], [DYNAMIC_SQL_OUTER_STOPS], [minute], [LINE], [nothing], [null]]
