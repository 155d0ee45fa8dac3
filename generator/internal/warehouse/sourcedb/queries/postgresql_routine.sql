select pg_get_functiondef(p.oid), l.lanname, format('CREATE FUNCTION %s RETURNS %s', p.oid::regprocedure, p.prorettype::regtype)
from pg_proc p join pg_language l on l.oid = p.prolang
where p.oid = $1
