-- Versions differ in their columns, which JSON lets a query ask for all the same.
select format('CREATE DATABASE source ENCODING %L LC_COLLATE %L', pg_encoding_to_char(encoding), datcollate)
    || case j ->> 'datlocprovider'
           when 'i' then format(' LOCALE_PROVIDER icu ICU_LOCALE %L', coalesce(j ->> 'datlocale', j ->> 'daticulocale'))
           when 'b' then format(' LOCALE_PROVIDER builtin BUILTIN_LOCALE %L', j ->> 'datlocale')
           else ''
       end
from pg_database d, to_jsonb(d) j
where datname = current_database()
