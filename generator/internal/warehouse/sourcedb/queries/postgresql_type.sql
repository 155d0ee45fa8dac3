-- A domain over others is spelled over their base type, with all their checks, so that it needs no other type before it.
with recursive chain as (
    select oid, typtype, typbasetype, typtypmod, typnotnull, 0 as depth from pg_type where oid = $1
    union all
    select t.oid, t.typtype, t.typbasetype, t.typtypmod, t.typnotnull, depth + 1 from pg_type t join chain on t.oid = chain.typbasetype and t.typtype = 'd'
)
select case t.typtype
    when 'e' then format('CREATE TYPE %s AS ENUM (%s)', t.oid::regtype,
                         (select string_agg(quote_literal(enumlabel), ', ' order by enumsortorder) from pg_enum where enumtypid = t.oid))
    else concat_ws(' ', 'CREATE DOMAIN', t.oid::regtype, 'AS',
                   (select format_type(typbasetype, typtypmod) from chain order by depth desc limit 1),
                   (select format('COLLATE %s.%I', collnamespace::regnamespace, collname) from pg_collation
                    where oid = t.typcollation and collname <> 'default'),
                   'DEFAULT ' || pg_get_expr(t.typdefaultbin, 0),
                   (select 'NOT NULL' from chain where typnotnull limit 1),
                   (select string_agg(pg_get_constraintdef(k.oid), ' ' order by depth desc, conname)
                    from chain join pg_constraint k on k.contypid = chain.oid and k.contype = 'c'))
    end
from pg_type t
where t.oid = $1
