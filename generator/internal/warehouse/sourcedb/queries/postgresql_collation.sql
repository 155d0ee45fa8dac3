select format('CREATE COLLATION %s.%I (provider = %s, locale = %L, deterministic = %s)', collnamespace::regnamespace, collname,
              case collprovider when 'i' then 'icu' when 'b' then 'builtin' else 'libc' end,
              coalesce(j ->> 'colllocale', j ->> 'colliculocale', j ->> 'collcollate'), coalesce(j ->> 'collisdeterministic', 'true'))
from pg_collation c, to_jsonb(c) j
where c.oid = $1
