select c.TABLE_SCHEMA, c.TABLE_NAME, c.COLUMN_NAME, c.ORDINAL_POSITION, c.DATA_TYPE, c.CHARACTER_MAXIMUM_LENGTH,
       c.NUMERIC_PRECISION, c.NUMERIC_SCALE, c.DATETIME_PRECISION, c.IS_NULLABLE,
       case when s.default_object_id <> 0 then coalesce(c.COLUMN_DEFAULT, 'not_exported()') end as COLUMN_DEFAULT, c.COLLATION_NAME,
       s.is_identity, s.is_computed as is_generated,
       (select count(*) from sys.indexes i
        join sys.index_columns k on k.object_id = i.object_id and k.index_id = i.index_id
        where i.is_primary_key = 1 and i.object_id = s.object_id and k.column_id = s.column_id and k.key_ordinal > 0) as is_key,
       cast(n.seed_value as decimal(38, 0)) as identity_start, cast(n.increment_value as decimal(38, 0)) as identity_increment,
       cast(n.last_value as decimal(38, 0)) + cast(n.increment_value as decimal(38, 0)) as identity_next,
       x.constraint_type, x.constraint_name, x.constraint_text
from INFORMATION_SCHEMA.COLUMNS c
join sys.columns s on s.object_id = object_id(quotename(c.TABLE_SCHEMA) + '.' + quotename(c.TABLE_NAME)) and s.name = c.COLUMN_NAME
left join sys.identity_columns n on n.object_id = s.object_id and n.column_id = s.column_id
outer apply (
    select 'UNIQUE', i.name, cast(null as nvarchar(max))
    from sys.indexes i
    join sys.index_columns k on k.object_id = i.object_id and k.index_id = i.index_id
    where i.object_id = s.object_id and k.column_id = s.column_id and k.key_ordinal > 0
      and i.is_unique = 1 and i.is_primary_key = 0 and i.has_filter = 0 and i.is_disabled = 0
    union all
    select 'FOREIGN KEY', f.name, null
    from sys.foreign_keys f
    join sys.foreign_key_columns k on k.constraint_object_id = f.object_id
    where k.parent_object_id = s.object_id and k.parent_column_id = s.column_id and f.is_disabled = 0
    union all
    select 'CHECK', k.name, k.definition collate database_default
    from sys.check_constraints k
    where k.parent_object_id = s.object_id and c.ORDINAL_POSITION = 1 and k.is_disabled = 0 and k.is_not_trusted = 0
    union all
    select 'TRIGGER', t.name, e.type_desc collate database_default
    from sys.triggers t
    join sys.trigger_events e on e.object_id = t.object_id
    where t.parent_id = s.object_id and c.ORDINAL_POSITION = 1 and t.is_disabled = 0
) as x (constraint_type, constraint_name, constraint_text)
where lower(c.TABLE_NAME) in (:tables)
order by c.TABLE_SCHEMA, c.TABLE_NAME, c.ORDINAL_POSITION, x.constraint_type, x.constraint_name, x.constraint_text;
