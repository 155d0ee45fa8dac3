select o.kind, n.nspname, o.name, o.id, o.variant
from (
    select case when relkind in ('v', 'm') then 'view' when relkind = 'S' then 'sequence' else 'table' end, relnamespace, relname, oid, ''
    from pg_class c
    -- The sequence of an identity is a part of its table.
    where relkind in ('r', 'p', 'f', 'v', 'm')
       or relkind = 'S' and not exists (select from pg_depend where classid = c.tableoid and objid = c.oid and deptype = 'i')
    union all
    select 'type', typnamespace, typname, oid, '' from pg_type where typtype in ('e', 'd')
    union all
    select 'collation', collnamespace, collname, oid, '' from pg_collation
    union all
    select 'routine', pronamespace, proname, oid, pg_get_function_identity_arguments(oid)
    from pg_proc p
    where not exists (select from pg_aggregate where aggfnoid = p.oid)
      and not exists (select from pg_depend where classid = p.tableoid and objid = p.oid and deptype = 'e')
    union all
    select 'trigger', c.relnamespace, t.tgname, t.oid, c.relname::text
    from pg_trigger t join pg_class c on c.oid = t.tgrelid
    where not t.tgisinternal and t.tgenabled in ('O', 'A')
    union all
    select 'trigger', c.relnamespace, r.rulename, r.oid, c.relname::text
    from pg_rewrite r join pg_class c on c.oid = r.ev_class
    where r.rulename <> '_RETURN' and r.ev_enabled in ('O', 'A')
) as o (kind, namespace, name, id, variant)
join pg_namespace n on n.oid = o.namespace
where n.nspname !~ '^pg_' and n.nspname <> 'information_schema'
