select oid::regclass,
       format('CREATE %sVIEW %s AS', case relkind when 'm' then 'MATERIALIZED ' end, oid::regclass) || chr(10) || pg_get_viewdef(oid)
from pg_class
where oid = $1
