{% macro kettle_dimension(batch, stored, load, gold) %}
    {% set versions = kettle_dimension__versions(batch, stored, load, gold) %}
    {#- The changes read the versions several times, and Trino computes a CTE again for each. #}
    {% if target.type == 'trino' and not kettle_load__is_cut_short() %}
        {% set versions = 'select * from ' ~ kettle_load__stage(versions, 'table', relation=kettle_dimension__work_table()) %}
    {% endif %}
    {{ return(kettle_dimension__changes(versions, stored, load, gold)) }}
{% endmacro %}

{% macro kettle_dimension__work_table() %}
    {{ return(make_temp_relation(this, '__dbt_versions').incorporate(type='table')) }}
{% endmacro %}

{% macro kettle_dimension__attributes(load) %}
    {{ return(load.get('versioned', []) + load.get('overwritten', []) + load.get('punched', [])) }}
{% endmacro %}

{#- The natural key as it is compared. #}
{% macro kettle_dimension__key(load) -%}
    {% for name in load.key %}kettle_key_{{ loop.index }}{{ ', ' if not loop.last }}{% endfor %}
{%- endmacro %}

{% macro kettle_dimension__same_member(load, version, row) -%}
    {% for name in load.key %}{{ ' and ' if not loop.first }}
        {{- kettle_column__compared(name, version ~ '.' ~ kettle_name(name)) }} = {{ row }}.kettle_key_{{ loop.index }}
    {%- endfor %}
{%- endmacro %}

{#- A stored value as Kettle reads it. #}
{% macro kettle_dimension__read(name, value) %}
    {% set column = kettle_column(name) %}
    {% set value = 'rtrim(' ~ value ~ ", ' ')" if column.blanks == 'strip' else value %}
    {{ return('nullif(' ~ value ~ ", '')" if column.type == 'varchar' else value) }}
{% endmacro %}

{% macro kettle_dimension__has_unknown_row(load, stored) -%}
    exists (select 1 from {{ stored }} as kettle_table where {{ kettle_name(load.technical_key) }} = {{ load.storage.unknown_key }})
{%- endmacro %}

{#- Each row of the batch with what it does to the dimension. The rows of one member that find the same stored version, or none,
    form a chain. Each is compared with the one before it, and the first with the stored version. #}
{% macro kettle_dimension__versions(batch, stored, load, gold) %}
    {% set facts, attributes, repeats = load.storage, kettle_dimension__attributes(load), not load.one_row_each %}
    {% set member = 'partition by ' ~ kettle_dimension__key(load) ~ ', kettle_null_key' %}
    {% set chain = member ~ ', kettle_found order by kettle_position' %}
    {% set so_far = ' rows between unbounded preceding and current row' %}
    {% set spellings = [] %}
    {% for name in load.key if repeats and facts.cached and kettle_column__is_collated(name) %}
        {% do spellings.append(kettle_name(name)) %}
    {% endfor %}
    {% set spelling = member ~ ', ' ~ spellings | join(', ') ~ ' order by kettle_position' %}
    {% set highest = kettle_column__highest(load.technical_key, stored, facts.numbers_after) %}

    with kettle_batch as (
        select
            *,
            {%- for name in load.key %}
            {{ kettle_column__compared(name, kettle_name(name)) }} as kettle_key_{{ loop.index }},
            {%- endfor %}
            cast({{ kettle_name(load.as_of) if load.as_of else kettle_column__now() }} as timestamp(6)) as kettle_as_of,
            row_number() over (order by {{ kettle_column__list(load.order_by, ' nulls first') }}) as kettle_position
        from {{ batch }} as kettle_rows
    ),

    {#- Versions overlap after a late change. Kettle takes the first that the database returns. #}
    kettle_candidates as (
        select
            kettle_batch.*,
            cast(kettle_stored.{{ kettle_name(load.technical_key) }} as bigint) as kettle_found,
            cast(kettle_stored.{{ kettle_name(load.version) }} as bigint) as kettle_found_version,
            {%- for name in attributes %}
            {{ kettle_dimension__read(name, 'kettle_stored.' ~ kettle_name(name)) }} as kettle_stored_{{ loop.index }},
            {%- endfor %}
            case when {% for name in load.key %}{{ ' or ' if not loop.first }}kettle_key_{{ loop.index }} is null{% endfor %}
                then kettle_position
            end as kettle_null_key,
            row_number() over (
                partition by kettle_position
                order by
                    {{ 'kettle_stored.' ~ kettle_name(load.valid_to) ~ ' desc nulls last,' if facts.finds_last_end }}
                    kettle_stored.{{ kettle_name(load.technical_key) }} nulls first
            ) as kettle_candidate
        from kettle_batch
        left join {{ stored }} as kettle_stored
            on {{ kettle_dimension__same_member(load, 'kettle_stored', 'kettle_batch') }}
            and kettle_stored.{{ kettle_name(load.valid_from) }} <= kettle_as_of
            and kettle_stored.{{ kettle_name(load.valid_to) }} > kettle_as_of
    ),

    kettle_chained as (
        select *, {{ 'lag(kettle_position) over (' ~ chain ~ ') is null' if repeats else 'true' }} as kettle_is_first
        from kettle_candidates
        where {{ kettle_rank('kettle_candidate') }} = 1
    ),

    kettle_compared as (
        select
            *,
            kettle_is_first and kettle_found is null as kettle_is_new
            {%- for role in ['versioned', 'overwritten', 'punched'] %},
            false
            {%- for name in load.get(role, []) %}
            {%- set value, first = kettle_name(name), 'kettle_stored_' ~ (attributes.index(name) + 1) %}
            {%- if repeats %}
            {#- The next row sees a value as the column holds it, unless it finds the version in the cache. #}
            {%- set held = kettle_dimension__read(name, kettle_column__stored(name, value)) %}
            {%- set seen = 'case when kettle_is_first and kettle_found is null then ' ~ held ~ ' else ' ~ value ~ ' end' if facts.cached else held %}
            or {{ value }} is distinct from case when kettle_is_first then {{ first }} else lag({{ seen }}) over ({{ chain }}) end
            {%- else %}
            or {{ value }} is distinct from {{ first }}
            {%- endif %}
            {%- endfor %} as kettle_{{ role }}_differs
            {%- endfor %}
        from kettle_chained
    ),

    kettle_classified as (
        select
            *,
            kettle_is_new or kettle_versioned_differs as kettle_creates,
            not (kettle_is_new or kettle_versioned_differs) and (kettle_overwritten_differs or kettle_punched_differs) as kettle_overwrites,
            not kettle_is_new and kettle_punched_differs as kettle_punches
        from kettle_compared
    ),

    kettle_numbered as (
        select
            *,
            coalesce(kettle_found_version, 0) +
            {%- if repeats %}
            count(case when kettle_creates then 1 end) over ({{ chain ~ so_far }})
            {%- else %}
            case when kettle_creates then 1 else 0 end
            {%- endif %} as kettle_version,
            case when kettle_creates then
                {%- if facts.renumbers_unknown %}
                case
                    when {{ kettle_dimension__has_unknown_row(load, stored) }} then {{ kettle_column__highest(load.technical_key, stored) }}
                    else {{ highest }} + 1
                end
                {%- else %}
                greatest({{ highest }}, {{ facts.unknown_key }})
                {%- endif %}
                + count(case when kettle_creates then 1 end) over (order by kettle_position{{ so_far }})
            end as kettle_new_key,
            case when kettle_is_new then timestamp '{{ facts.earliest }}' when kettle_creates then kettle_as_of end as kettle_new_start
            {%- if spellings %},
            {%- set count = 'count(case when kettle_creates or kettle_overwrites or kettle_punches then 1 end)' %}
            {{ count }} over ({{ member }} order by kettle_position{{ so_far }}) - {{ count }} over ({{ spelling ~ so_far }}) as kettle_changes_by_others
            {%- endif %}
        from kettle_classified
    ),

    kettle_keyed as (
        select
            *,
            {%- set version = member ~ ', kettle_found, kettle_version order by kettle_position' %}
            coalesce({{ 'first_value(kettle_new_key) over (' ~ version ~ ')' if repeats else 'kettle_new_key' }}, kettle_found) as kettle_technical_key,
            {{ 'first_value(kettle_new_start) over (' ~ version ~ ')' if repeats else 'kettle_new_start' }} as kettle_start
        from kettle_numbered
    ),

    {#- What Kettle does with these rows depends on its cache, and on the order in which the database returns overlapping versions. #}
    kettle_checked as (
        select
            *,
            {%- if repeats and load.as_of %}
            bool_or(kettle_creates{{ ' or kettle_overwrites' if facts.cached }}) over (
                {{ member }} order by kettle_position rows between unbounded preceding and 1 preceding
            ) and kettle_found is distinct from lag(kettle_found) over ({{ member }} order by kettle_position)
            or kettle_as_of < lag(kettle_start) over ({{ chain }})
            {%- else %}
            false
            {%- endif %} as kettle_is_out_of_order,
            {{ 'kettle_changes_by_others > lag(kettle_changes_by_others) over (' ~ spelling ~ ')' if spellings else 'false' }} as kettle_is_stale
        from kettle_keyed
    )

    select
        {{ kettle_column__list(load.key + attributes) }}, {{ kettle_dimension__key(load) }},
        kettle_position, kettle_as_of, kettle_found, kettle_creates, kettle_overwrites, kettle_punches,
        kettle_technical_key, kettle_version, kettle_start
    from kettle_checked
    where case
        when kettle_is_out_of_order then {{ kettle_fail(kettle_quote(
            gold.alias ~ ': after a change of one member, the batch has a row for another of its versions. '
            ~ 'Sort the rows by date, or load them in separate runs'
        ), 'boolean') }}
        when kettle_is_stale then {{ kettle_fail(kettle_quote(
            gold.alias ~ ': the batch changes a member under one spelling of its key between two rows of another, '
            ~ "for which Kettle's cache holds the outdated version. Give the key one spelling, or turn the cache off"
        ), 'boolean') }}
        else true
    end
{% endmacro %}

{#- The versions that the batch creates, overwrites, closes or punches through, as they are after it, and the unknown row. #}
{% macro kettle_dimension__changes(versions, stored, load, gold) %}
    {% set facts, attributes, repeats = load.storage, kettle_dimension__attributes(load), not load.one_row_each %}
    {% set overwritten = load.get('overwritten', []) + load.get('punched', []) %}
    {% set dated, now = load.get('updated_at', []) + load.get('touched_at', []), kettle_column__now() %}
    {% set technical_key = kettle_name(load.technical_key) %}

    with kettle_versions as ({{ versions }}),

    {#- A version keeps its key as the row that created it spelled it, and takes all else from the last row that wrote it. #}
    kettle_writes as (
        select * from (
            select
                {%- for name in load.key %}
                {%- if repeats and overwritten and kettle_column__is_collated(name) %}
                first_value({{ kettle_name(name) }}) over (partition by kettle_technical_key order by kettle_position) as
                {%- endif %}
                {{ kettle_name(name) }},
                {%- endfor %}
                {%- for name in attributes %}
                {{ kettle_name(name) }},
                {%- endfor %}
                kettle_as_of, kettle_found, kettle_overwrites, kettle_technical_key, kettle_version, kettle_start,
                {{ 'row_number() over (partition by kettle_technical_key order by kettle_position desc)' if repeats and overwritten else '1' }} as kettle_recency
            from kettle_versions
            where kettle_creates or kettle_overwrites
        ) as kettle_ranked
        where {{ kettle_rank('kettle_recency') }} = 1
    ),

    kettle_old_and_new as (
        select {{ kettle_column__list(model.columns) }}, false as kettle_is_created from {{ stored }} as kettle_table
        union all
        select
            {%- for name in model.columns %}
            {%- set made = {
                load.technical_key: 'kettle_technical_key', load.version: 'kettle_version',
                load.valid_from: 'kettle_start', load.valid_to: "timestamp '" ~ facts.latest ~ "'",
            } %}
            {%- if name in made or name in load.key + attributes %}
            {{ kettle_column__stored(name, made.get(name, kettle_name(name))) }},
            {%- elif name in load.current_flag %}
            {{ kettle_dimension__flag(name, true) }},
            {%- elif name in load.inserted_at %}
            {{ kettle_column__stored(name, now) }},
            {%- elif name in dated %}
            case
                when kettle_overwrites then {{ kettle_column__stored(name, 'kettle_as_of') }}
                else {{ kettle_column__stored(name, now) if name in load.touched_at else kettle_column__default(name, gold) }}
            end,
            {%- else %}
            {{ kettle_column__default(name, gold) }},
            {%- endif %}
            {%- endfor %}
            true
        from kettle_writes
        where kettle_technical_key is distinct from kettle_found
    )

    select
        {%- for name in model.columns %}
        {%- set value, changes = kettle_name(name), [] %}
        {%- if load.punched and name in load.punched + dated %}
            {%- do changes.append(('kettle_punch.kettle_position', kettle_column__stored(name, now if name in dated else 'kettle_punch.' ~ value))) %}
        {%- endif %}
        {%- if load.versioned and name in [load.valid_to] + dated %}
            {%- do changes.append(('kettle_next.kettle_position', kettle_column__stored(name, now if name in dated else 'kettle_next.kettle_start'))) %}
        {%- elif load.versioned and name in load.current_flag %}
            {%- do changes.append(('kettle_next.kettle_position', kettle_dimension__flag(name, false))) %}
        {%- endif %}
        {%- if overwritten and name in overwritten + dated %}
            {%- do changes.append(('kettle_overwrite.kettle_found', kettle_column__stored(name, 'kettle_overwrite.' ~ ('kettle_as_of' if name in dated else value)))) %}
        {%- endif %}
        {% for row, changed in changes %}{{ 'case ' if loop.first }}when {{ row }} is not null then {{ changed }} {{ 'else ' if loop.last }}{% endfor -%}
        kettle_row.{{ value }}{{ ' end' if changes }} as {{ value }}{{ ',' if not loop.last }}
        {%- endfor %}
    from kettle_old_and_new as kettle_row
    {%- if overwritten %}
    left join (select * from kettle_writes where kettle_technical_key = kettle_found) as kettle_overwrite
        on kettle_row.{{ technical_key }} = kettle_overwrite.kettle_found
    {%- endif %}
    {%- if load.versioned %}
    left join (select * from kettle_versions where kettle_creates and kettle_version > 1) as kettle_next
        on {{ kettle_dimension__same_member(load, 'kettle_row', 'kettle_next') }}
        and kettle_row.{{ kettle_name(load.version) }} = kettle_next.kettle_version - 1
    {%- endif %}
    {%- if load.punched %}
    {#- All versions of a member get the values of its last row, if any of its rows changes one. #}
    left join (
        select * from (
            select
                *,
                bool_or(kettle_punches) over (partition by {{ kettle_dimension__key(load) }}) as kettle_is_punched,
                row_number() over (partition by {{ kettle_dimension__key(load) }} order by kettle_position desc) as kettle_recency
            from kettle_versions
        ) as kettle_ranked
        where kettle_is_punched and {{ kettle_rank('kettle_recency') }} = 1
    ) as kettle_punch
        on {{ kettle_dimension__same_member(load, 'kettle_row', 'kettle_punch') }}
    {%- endif %}
    where kettle_is_created
        {{- ' or kettle_overwrite.kettle_found is not null' if overwritten }}
        {{- ' or kettle_next.kettle_position is not null' if load.versioned }}
        {{- ' or kettle_punch.kettle_position is not null' if load.punched }}

    union all

    {#- MySQL gives the next number in place of a 0 in an auto-increment column. #}
    {%- set unknown_key = kettle_column__highest(load.technical_key, stored, facts.numbers_after) ~ ' + 1' if facts.renumbers_unknown else facts.unknown_key %}
    select
        {%- for name in model.columns %}
        {%- set made = {load.technical_key: unknown_key, load.version: 1} %}
        {{ kettle_column__stored(name, made[name]) if name in made else kettle_column__default(name, gold) }}{{ ',' if not loop.last }}
        {%- endfor %}
    where exists (select 1 from kettle_versions) and not {{ kettle_dimension__has_unknown_row(load, stored) }}
{% endmacro %}

{% macro kettle_dimension__flag(name, is_current) %}
    {% set no, yes = {'boolean': ('false', 'true'), 'varchar': ("'N'", "'Y'")}.get(kettle_column(name).type, ('0', '1')) %}
    {{ return(kettle_column__stored(name, yes if is_current else no)) }}
{% endmacro %}
