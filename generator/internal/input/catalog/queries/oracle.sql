select c.owner, c.table_name, c.column_name, c.column_id, c.data_type, c.char_length, c.data_precision, c.data_scale,
       c.nullable, c.identity_column, c.virtual_column, c.collation as collation_name,
       (select count(*) from all_constraints p
        join all_cons_columns k on k.owner = p.owner and k.constraint_name = p.constraint_name
        where p.constraint_type = 'P' and p.status = 'ENABLED'
          and p.owner = c.owner and p.table_name = c.table_name and k.column_name = c.column_name) as is_key,
       regexp_substr(n.identity_options, 'START WITH: (-?\d+)', 1, 1, null, 1) as identity_start,
       regexp_substr(n.identity_options, 'INCREMENT BY: (-?\d+)', 1, 1, null, 1) as identity_increment,
       q.last_number as identity_next,
       x.constraint_type, x.constraint_name, x.constraint_text, c.data_default
from all_tab_cols c
left join all_tab_identity_cols n on n.owner = c.owner and n.table_name = c.table_name and n.column_name = c.column_name
left join all_sequences q on q.sequence_owner = n.owner and q.sequence_name = n.sequence_name
left join (
    select p.owner, p.table_name, k.column_name, decode(p.constraint_type, 'U', 'UNIQUE', 'FOREIGN KEY') as constraint_type,
           p.constraint_name, cast(null as varchar2(4000)) as constraint_text
    from all_constraints p
    join all_cons_columns k on k.owner = p.owner and k.constraint_name = p.constraint_name
    where p.constraint_type in ('U', 'R') and p.status = 'ENABLED'
    union
    select i.table_owner, i.table_name, k.column_name, 'UNIQUE', i.index_name, null
    from all_indexes i
    join all_ind_columns k on k.index_owner = i.owner and k.index_name = i.index_name
    where i.uniqueness = 'UNIQUE' and i.index_type in ('NORMAL', 'NORMAL/REV')
    union
    select owner, table_name, null, 'CHECK', constraint_name, search_condition_vc
    from all_constraints
    where constraint_type = 'C' and status = 'ENABLED' and validated = 'VALIDATED'
      and not regexp_like(search_condition_vc, '^"[^"]+" IS NOT NULL$')
    union
    select table_owner, table_name, null, 'TRIGGER', trigger_name, triggering_event
    from all_triggers
    where status = 'ENABLED' and base_object_type in ('TABLE', 'VIEW')
) x on x.owner = c.owner and x.table_name = c.table_name and (x.column_name = c.column_name or x.column_name is null and c.column_id = 1)
where c.hidden_column = 'NO' and lower(c.table_name) in (:tables)
order by c.owner, c.table_name, c.column_id, x.constraint_type, x.constraint_name;
