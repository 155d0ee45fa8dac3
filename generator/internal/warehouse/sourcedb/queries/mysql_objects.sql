select case table_type when 'VIEW' then 'view' when 'SEQUENCE' then 'sequence' else 'table' end, cast(table_schema as binary), cast(table_name as binary),
       case table_type when 'VIEW' then 'view' when 'SEQUENCE' then 'sequence' else 'table' end, ''
from information_schema.tables
where table_schema not in ('information_schema', 'performance_schema', 'mysql', 'sys')
union all
select 'routine', cast(routine_schema as binary), cast(routine_name as binary), cast(routine_type as binary), cast(routine_type as binary)
from information_schema.routines
where routine_schema not in ('mysql', 'sys') and routine_type in ('FUNCTION', 'PROCEDURE')
union all
select 'trigger', cast(trigger_schema as binary), cast(trigger_name as binary), 'trigger', cast(event_object_table as binary)
from information_schema.triggers
