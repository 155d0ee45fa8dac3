with identities as (
    select d.refobjsubid as attnum, c.relname, s.*
    from pg_depend d join pg_sequence s on s.seqrelid = d.objid join pg_class c on c.oid = s.seqrelid
    where d.classid = 'pg_class'::regclass and d.refclassid = d.classid and d.refobjid = $1 and d.deptype = 'i'
)
select kind, name, definition
from (
    select 'element', a.attname::text, 0, a.attnum,
           concat_ws(' ', quote_ident(a.attname), format_type(a.atttypid, a.atttypmod),
               (select format('COLLATE %s.%I', collnamespace::regnamespace, collname) from pg_collation
                where oid = a.attcollation and oid <> t.typcollation),
               case
                   when i.attnum is not null then format('GENERATED %s AS IDENTITY (SEQUENCE NAME %s START WITH %s INCREMENT BY %s)',
                       case a.attidentity when 'a' then 'ALWAYS' else 'BY DEFAULT' end, i.seqrelid::regclass, i.seqstart, i.seqincrement)
                   when to_jsonb(a) ->> 'attgenerated' <> '' then 'GENERATED ALWAYS AS (' || pg_get_expr(d.adbin, d.adrelid) || ') STORED'
                   else 'DEFAULT ' || pg_get_expr(d.adbin, d.adrelid)
               end,
               case when a.attnotnull then 'NOT NULL' end)
    from pg_attribute a
    join pg_type t on t.oid = a.atttypid
    left join pg_attrdef d on d.adrelid = a.attrelid and d.adnum = a.attnum
    left join identities i on i.attnum = a.attnum
    where a.attrelid = $1 and a.attnum > 0 and not a.attisdropped
    union all
    select 'element', '', 1, 0, format('CONSTRAINT %I %s', conname, pg_get_constraintdef(oid))
    from pg_constraint
    where conrelid = $1 and contype in ('p', 'u', 'c', 'f', 'x')
    union all
    select 'index', '', 2, 0, pg_get_indexdef(indexrelid)
    from pg_index
    where indrelid = $1 and indisunique and indisready
      and not exists (select from pg_constraint where conindid = indexrelid and conrelid = indrelid and contype in ('p', 'u'))
    union all
    select 'identity', relname::text, 3, attnum, seqrelid::text from identities
    union all
    select 'comment', coalesce(quote_ident(a.attname), ''), 4, d.objsubid, d.description
    from pg_description d left join pg_attribute a on a.attrelid = d.objoid and a.attnum = d.objsubid
    where d.classoid = 'pg_class'::regclass and d.objoid = $1
) as parts (kind, name, part, place, definition)
order by part, place, definition collate "C"
