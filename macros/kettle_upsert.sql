{% macro kettle_upsert(batch, stored, load, gold) %}
    {% set updated, facts = load.get('update', []), load.storage %}
    {% set inserted = (load.key | reject('in', updated) | list) + load.get('insert_only', []) if load.effect == 'upsert' else [] %}
    {% set columns, key = model.columns | list, [] %}
    {% for name in load.key %}
        {% do key.append('kettle_key_' ~ loop.index) %}
    {% endfor %}
    {% set key = key | join(', ') %}

    {#- A row whose key has a null finds nothing, and so is inserted whatever the others do. #}
    {% set is_alone = ['false'] %}
    {% for name in load.key %}
        {% do is_alone.append('kettle_key_' ~ loop.index ~ ' is null') if load.effect == 'upsert' and name not in load.get('nulls_match', []) %}
    {% endfor %}
    {% set is_alone = is_alone | join(' or ') %}
    {% set first_to_last = kettle_column__list(load.order_by, ' nulls first') %}

    with kettle_batch as (
        select
            *
            {%- for name in load.key %},
            {{ kettle_column__compared(name, kettle_name(name)) }} as kettle_key_{{ loop.index }}
            {%- endfor %}
            {%- if load.serial %},
            row_number() over (order by {{ first_to_last }}) as kettle_position
            {%- endif %}
        from {{ batch }} as kettle_rows
    ),

    {#- The first row of a key is inserted, and the last one gives the updated columns. #}
    kettle_ranked as (
        select
            {{ key }}
            {%- for name in updated %},
            {{ kettle_name(name) }}
            {%- endfor %}
            {%- for name in inserted + (['kettle_position'] if load.serial else []) %},
            {%- if load.order_by and updated and (name not in load.key or kettle_column__is_collated(name)) %}
            case
                when {{ is_alone }} then {{ kettle_name(name) }}
                else first_value({{ kettle_name(name) }}) over (partition by {{ key }} order by {{ first_to_last }})
            end as
            {%- endif %}
            {{ kettle_name(name) }}
            {%- endfor %}
            {%- if load.order_by %},
            row_number() over (
                partition by {{ key }}
                order by {{ kettle_column__list(load.order_by, ' desc nulls last') if updated else first_to_last }}
            ) as kettle_rank
            {%- endif %}
        from kettle_batch
    ),

    kettle_matched as (
        select
            {{ key }},
            kettle_stored.kettle_is_stored is not null as kettle_is_found
            {%- for name in columns %},
            kettle_stored.{{ kettle_name(name) }}
            {%- if name in updated %},
            {{ kettle_column__stored(name, 'kettle_ranked.' ~ kettle_name(name)) }} as kettle_new_{{ loop.index }}
            {%- elif name in inserted %},
            kettle_ranked.{{ kettle_name(name) }} as kettle_new_{{ loop.index }}
            {%- endif %}
            {%- endfor %}
            {{- ', kettle_position' if load.serial }}
        from (
            select * from kettle_ranked
            {%- if load.order_by %}
            where {{ kettle_rank('kettle_rank') }} = 1 or {{ is_alone }}
            {%- endif %}
        ) as kettle_ranked
        {{ 'left' if load.effect == 'upsert' or load.must_exist else 'inner' }} join (
            select *, true as kettle_is_stored from {{ stored }} as kettle_table
        ) as kettle_stored
            on
            {%- for name in load.key %}
                {%- set sides = (kettle_column__compared(name, 'kettle_stored.' ~ kettle_name(name)), 'kettle_key_' ~ loop.index) %}
                {{ 'and ' if not loop.first }}
                {{- kettle_same_key(sides[0], sides[1], kettle_column(name).type.split('(')[0]) if name in load.nulls_match else sides | join(' = ') }}
            {%- endfor %}
    ),

    {%- set differences = [] %}
    {%- for name in columns %}
        {%- set held = 'nullif(' ~ kettle_name(name) ~ ", '')" if kettle_column(name).type == 'varchar' and not load.skip_lookup else kettle_name(name) %}
        {%- do differences.append(held ~ ' is distinct from kettle_new_' ~ loop.index) if name in updated %}
    {%- endfor %}
    {%- set differs = differences | join(' or ') or 'false' %}

    kettle_compared as (
        select
            *,
            {#- All stored rows of a key are updated together, and Kettle compares only the first. #}
            {%- if not updated or 'stored_order' not in facts %}
            {{ differs }}
            {%- elif facts.stored_order and not load.skip_lookup %}
            first_value({{ differs }}) over (partition by {{ key }} order by {{ kettle_column__list(facts.stored_order, ' nulls first') }})
            {%- else %}
            bool_or({{ differs }}) over (partition by {{ key }})
            {%- endif %} as kettle_is_changed
            {%- if load.serial %},
            row_number() over (partition by kettle_is_found order by kettle_position) as kettle_nth
            {%- endif %}
        from kettle_matched
    )

    select
        {%- for name in columns %}
        {%- if name in updated %}
        kettle_new_{{ loop.index }}
        {%- elif load.effect == 'update' %}
        {{ kettle_name(name) }}
        {%- else %}
        case when kettle_is_found then {{ kettle_name(name) }} else
            {%- if name in inserted %}
            {{ kettle_column__stored(name, 'kettle_new_' ~ loop.index) }}
            {%- elif name == load.serial %}
            {{ kettle_column__stored(name, kettle_column__highest(name, stored, facts.numbers_after) ~ ' + kettle_nth') }}
            {%- else %}
            {{ kettle_column__default(name, gold) }}
            {%- endif %}
        end
        {%- endif %} as {{ kettle_name(name) }}{{ ',' if not loop.last }}
        {%- endfor %}
    from kettle_compared
    where case
        when kettle_is_found then kettle_is_changed
        {%- if load.effect == 'update' %}
        else {{ kettle_fail(kettle_quote(gold.alias ~ ' has no row to update for a key'), 'boolean') }}
        {%- else %}
        {#- Kettle would insert such a row again and again. #}
        {%- for name in load.key %}
        {%- if kettle_column(name).type != 'varchar' %}
        when {{ kettle_column__stored(name, 'kettle_key_' ~ loop.index) }} <> kettle_key_{{ loop.index }}
            then {{ kettle_fail(kettle_quote(gold.alias ~ ' cannot store a key exactly in ' ~ name), 'boolean') }}
        {%- endif %}
        {%- endfor %}
        else true
        {%- endif %}
    end
{% endmacro %}
