{% macro kettle_rows(load, gold) %}
    {% if not load.storage %}
        {{ return(sql) }}
    {% endif %}
    {% set batch = '(\n' ~ sql ~ '\n)' %}
    {% if not model.raw_code.startswith('{' ~ '# Generated') %}
        {% do kettle_rows__check_listed(load) %}
    {% endif %}
    {% if load.effect in ('upsert', 'update') %}
        {{ return(kettle_upsert(batch, kettle_rows__stored(load, gold), load, gold)) }}
    {% elif load.effect == 'dimension' %}
        {{ return(kettle_dimension(batch, kettle_rows__stored(load, gold), load, gold)) }}
    {% endif %}
    {% set rows %}
        select
            {%- for name in model.columns %}
            {{ kettle_column__stored(name, kettle_name(name)) }} as {{ kettle_name(name) }}{{ ',' if not loop.last }}
            {%- endfor %}
        from {{ batch }} as kettle_batch
    {% endset %}
    {% if load.storage.unique %}
        {{ return(kettle_rows__unique(rows, kettle_rows__stored(load, gold) if load.effect == 'append', load.storage.unique, gold)) }}
    {% endif %}
    {{ return(rows) }}
{% endmacro %}

{#- A column that someone adds to the select of an ejected model must not be left out in silence. #}
{% macro kettle_rows__check_listed(load) %}
    {% set is_batch = load.effect in ('upsert', 'update', 'dimension') %}
    {% set used = [load.as_of or ''] if is_batch else model.columns | list %}
    {% for setting in ['key', 'update', 'insert_only', 'versioned', 'overwritten', 'punched', 'order_by'] if is_batch %}
        {% do used.extend(load.get(setting, [])) %}
    {% endfor %}
    {% for name in get_columns_in_query('\n' ~ sql ~ '\n') if name | lower not in used | map('lower') %}
        {% do exceptions.raise_compiler_error(
            model.name ~ ' selects the column ' ~ name ~ ', which it would not load. List it in its YAML' ~ (' and in its config.' if is_batch else '.')
        ) %}
    {% endfor %}
{% endmacro %}

{#- The table as it is before the load. #}
{% macro kettle_rows__stored(load, gold) %}
    {% set columns = kettle_columns(model) %}
    {{ return(kettle_stored(gold.name, '(' ~ kettle_load__adopted(load, columns) ~ ')' if load.adopts else none, columns)) }}
{% endmacro %}

{#- The same rows, unless one has the key of another or of a stored one. A key with a null repeats nothing. #}
{% macro kettle_rows__unique(rows, stored, keys, gold) %}
    select {{ kettle_column__list(model.columns) }}
    from (
        select
            kettle_batch.*
            {%- for key in keys %},
            count(*) over (
                partition by {% for name in key %}{{ kettle_column__compared(name, 'kettle_batch.' ~ kettle_name(name)) }}{{ ', ' if not loop.last }}{% endfor %}
            ) as kettle_copies_{{ loop.index }}
            {%- if stored %},
            exists (
                select 1 from {{ stored }} as kettle_stored
                where {% for name in key %}{{ ' and ' if not loop.first }}
                    {{- kettle_column__compared(name, 'kettle_stored.' ~ kettle_name(name)) }} = {{ kettle_column__compared(name, 'kettle_batch.' ~ kettle_name(name)) }}
                {%- endfor %}
            ) as kettle_is_stored_{{ loop.index }}
            {%- endif %}
            {%- endfor %}
        from ({{ rows }}) as kettle_batch
    ) as kettle_counted
    where case
        {%- for key in keys %}
        when kettle_copies_{{ loop.index }} > 1{% for name in key %} and {{ kettle_name(name) }} is not null{% endfor %}
            {{- ' or kettle_is_stored_' ~ loop.index if stored }}
            then {{ kettle_fail(kettle_quote('duplicate key (' ~ key | join(', ') ~ ') in ' ~ gold.alias), 'boolean') }}
        {%- endfor %}
        else true
    end
{% endmacro %}
