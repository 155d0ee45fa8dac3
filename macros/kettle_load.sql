{% materialization kettle_load, default %}
    {{ return({'relations': kettle_load()}) }}
{% endmaterialization %}

{% macro kettle_load() %}
    {% if target.type not in ('duckdb', 'trino') %}
        {% do kettle_unsupported_adapter() %}
    {% endif %}
    {% do kettle_check_dbt() %}
    {% set load = model.config.meta %}
    {% set gold = kettle_node(load.table) if load.table else model %}
    {% set table = kettle_relation(gold, 'table') %}
    {% set stored = kettle_built(gold.name, needs_rows=load.effect != 'replace') %}

    {% if kettle_load__is_cut_short() %}
        {% do kettle_load__skip('its inputs are cut short by --empty or --sample') %}
        {{ return(kettle_load__placeholder(load, gold, table, stored)) }}
    {% endif %}
    {% if load.effect == 'gather' %}
        {% if not stored %}
            {% do kettle_load__skip('none of its loads has run yet') %}
            {{ return(kettle_load__placeholder(load, gold, table, stored)) }}
        {% endif %}
    {% else %}
        {% set reason = kettle_check_run() %}
        {% if reason %}
            {% do kettle_load__skip(reason) %}
            {{ return([] if load.table or load_relation(table) else kettle_load__stand_in(table)) }}
        {% endif %}
    {% endif %}

    {% if target.type == 'duckdb' %}
        {{ run_hooks(pre_hooks, inside_transaction=false) }}
    {% endif %}
    {{ run_hooks(pre_hooks) }}
    {% if load.effect == 'gather' %}
        {% do kettle_load__gather() %}
    {% else %}
        {% do kettle_load__store(load, gold, table, stored) %}
    {% endif %}
    {% if load.stamps or load.table %}
        {% do kettle_execute(kettle_stamp()) %}
    {% endif %}

    {% if not load.table %}
        {% if not stored or load.effect in ('replace', 'rewrite') %}
            {% do create_indexes(table) %}
        {% endif %}
        {% do apply_grants(table, config.get('grants'), should_revoke=stored is not none) %}
        {% do persist_docs(table, model) %}
    {% endif %}
    {{ run_hooks(post_hooks) }}
    {% do adapter.commit() %}
    {% if target.type == 'duckdb' %}
        {{ run_hooks(post_hooks, inside_transaction=false) }}
    {% endif %}
    {{ return([table]) }}
{% endmacro %}

{% macro kettle_load__is_cut_short() %}
    {{ return(flags.EMPTY or invocation_args_dict.sample) }}
{% endmacro %}

{% macro kettle_load__skip(reason) %}
    {% do log(model.name ~ ' changes no rows: ' ~ reason, info=true) %}
    {% call noop_statement('main', 'NOT LOADED') %}{{ sql }}{% endcall %}
{% endmacro %}

{% macro kettle_load__gather() %}
    {% set loads = graph.nodes.values() | selectattr('config.meta.table', 'eq', model.name) | list %}
    {% if selected_resources and not loads | selectattr('unique_id', 'in', selected_resources) | list %}
        {#- dbt refuses to commit unless a statement has begun a transaction. #}
        {% do kettle_execute('select 1') %}
        {% do kettle_load__skip('several jobs load its table, and none is selected: ' ~ loads | map(attribute='name') | join(', ')) %}
    {% else %}
        {% call statement('main') %}select 1{% endcall %}
    {% endif %}
{% endmacro %}

{#- An empty view lets later models bind, and does not count as the table's first build. Nor does a table with this comment. #}
{% macro kettle_load__placeholder(load, gold, table, stored) %}
    {% set type = 'view' if kettle_has_views(model) else 'table' %}
    {% set batch = kettle_load__stage(kettle_rows(load, gold), type, 'with no data' if type == 'table' else '') %}
    {% set placeholder = table.incorporate(type=type) %}
    {% if not stored %}
        {% set comment = ' comment ' ~ kettle_quote(kettle_built__placeholder()) if type == 'table' else '' %}
        {% do kettle_load__make_room(table) %}
        {% do kettle_execute('create ' ~ type ~ ' ' ~ placeholder ~ comment ~ ' as ' ~ kettle_no_rows(kettle_describe(batch))) %}
    {% endif %}
    {% do kettle_execute('drop ' ~ type ~ ' ' ~ batch) %}
    {% do adapter.commit() %}
    {{ return([] if stored else [placeholder]) }}
{% endmacro %}

{#- dbt runs the tests of a load that stands by, and they need a relation. Its own SQL may read models that are not built. #}
{% macro kettle_load__stand_in(table) %}
    {% set placeholder = table.incorporate(type='view' if kettle_has_views(model) else 'table') %}
    {% set comment = ' comment ' ~ kettle_quote(kettle_built__placeholder()) if placeholder.is_table else '' %}
    {% set columns = {} %}
    {% for name, type in kettle_columns(model).items() %}
        {% do columns.update({name: type or 'varchar'}) %}
    {% endfor %}
    {% do kettle_execute('create ' ~ placeholder.type ~ ' ' ~ placeholder ~ comment ~ ' as ' ~ kettle_no_rows(columns)) %}
    {% do adapter.commit() %}
    {{ return([placeholder]) }}
{% endmacro %}

{% macro kettle_load__make_room(table) %}
    {% set placeholder = load_relation(table) %}
    {% if placeholder %}
        {% do adapter.drop_relation(placeholder) %}
    {% elif model.config.meta.table %}
        {% do kettle_execute('create schema if not exists ' ~ table.without_identifier()) %}
    {% endif %}
{% endmacro %}

{% macro kettle_load__stage(rows, type, ending='', relation=none) %}
    {% if target.type == 'duckdb' %}
        {% do kettle_execute('create or replace temporary ' ~ type ~ ' kettle_' ~ type ~ ' as (\n' ~ rows ~ '\n)') %}
        {{ return('kettle_' ~ type) }}
    {% endif %}
    {% set batch = relation or make_temp_relation(this).incorporate(type=type) %}
    {% do drop_relation_if_exists(load_relation(batch)) %}
    {% do kettle_execute('create ' ~ type ~ ' ' ~ batch ~ ' as\n' ~ rows ~ '\n' ~ ending) %}
    {{ return(batch) }}
{% endmacro %}

{#- Only the statement 'main' changes rows, so a failure anywhere leaves them as they were. #}
{% macro kettle_load__store(load, gold, table, stored) %}
    {% if config.get('sql_header') %}
        {% do kettle_execute(config.get('sql_header')) %}
    {% endif %}
    {% set due = kettle_receipts__due(load, table) %}
    {% set rows = kettle_rows(load, gold) %}
    {% set is_noted = due and target.type == 'trino' %}
    {% if not is_noted and (load.effect == 'replace' or not stored and not load.adopts) %}
        {% if not stored %}
            {% do kettle_load__make_room(table) %}
        {% endif %}
        {% call statement('main') %}{{ kettle_create(table, rows, gold) }}{% endcall %}
    {% else %}
        {% set type = 'table' if is_noted or not stored or kettle_load__merges(load) or not kettle_has_views(model) else 'view' %}
        {% set batch = kettle_load__stage(rows, type) %}
        {% set columns = kettle_load__prepare(load, gold, table, stored, batch) %}
        {% if is_noted %}
            {% do kettle_receipts__note(load, table, batch, due) %}
        {% endif %}
        {% call statement('main') %}{{ kettle_load__statement(load, gold, table, batch, columns) }}{% endcall %}
    {% endif %}
    {% if due %}
        {% do kettle_receipts(load, table, due) %}
    {% endif %}
    {% if batch is defined %}
        {% do kettle_execute('drop ' ~ type ~ ' ' ~ batch) %}
    {% endif %}
    {% if load.effect == 'dimension' and target.type == 'trino' %}
        {% do kettle_execute('drop table ' ~ kettle_dimension__work_table()) %}
    {% endif %}
{% endmacro %}

{% macro kettle_load__merges(load) %}
    {{ return(load.effect in ('merge', 'upsert', 'update', 'dimension')) }}
{% endmacro %}

{#- Makes the table, or gives it the batch's columns, and returns those. #}
{% macro kettle_load__prepare(load, gold, table, stored, batch) %}
    {% set columns = kettle_describe(batch) %}
    {% if stored %}
        {% set fitted = kettle_fit(table, kettle_load__wanted(gold, table, batch, columns), gold) %}
        {% if fitted and (load.effect == 'append' or kettle_load__merges(load)) %}
            {% do kettle_execute(kettle_create(table, fitted, gold)) %}
        {% endif %}
        {{ return(columns) }}
    {% endif %}
    {% do kettle_load__make_room(table) %}
    {% do kettle_execute(kettle_create(table, kettle_load__adopted(load, columns) if load.adopts else kettle_no_rows(columns), gold)) %}
    {{ return(columns) }}
{% endmacro %}

{% macro kettle_load__adopted(load, columns) -%}
    select {% for name, type in columns.items() %}{{ kettle_adopted(kettle_name(name), type) }} as {{ kettle_name(name) }}{{ ', ' if not loop.last }}{% endfor %}
    from {{ render('{{ ' ~ load.adopts ~ ' }}') }}
{%- endmacro %}

{#- A column whose type nothing declares keeps the one that it has, while that holds the batch's values. #}
{% macro kettle_load__wanted(gold, table, batch, columns) %}
    {% set declared = kettle_columns(gold) %}
    {% set wanted = columns.copy() %}
    {% if none in declared.values() %}
        {% for name, type in kettle_describe(table).items() if name in columns and not declared.get(name) %}
            {% if kettle_fit__keeps(batch, name, columns[name], type) %}
                {% do wanted.update({name: type}) %}
            {% endif %}
        {% endfor %}
    {% endif %}
    {{ return(wanted) }}
{% endmacro %}

{% macro kettle_load__statement(load, gold, table, batch, columns) -%}
    {%- set names, described = [], [] -%}
    {%- for name in columns -%}
        {%- do names.append(kettle_name(name)) -%}
        {%- do described.append({'name': name}) -%}
    {%- endfor -%}
    {%- if load.effect == 'append' -%}
        insert into {{ table }} ({{ names | join(', ') }}) select {{ names | join(', ') }} from {{ batch }}
    {%- elif load.effect == 'merge' -%}
        {{ kettle_merge(table, batch, load.key, described, load.nulls_match or []) }}
    {%- elif kettle_load__merges(load) -%}
        {%- set key, nulls_match = [], [] -%}
        {%- for name in ([load.technical_key] if load.effect == 'dimension' else load.storage.row_key or load.key) -%}
            {%- do key.append(kettle_name(name)) -%}
            {%- do nulls_match.append(kettle_name(name)) if name in load.nulls_match -%}
        {%- endfor -%}
        {{ kettle_merge(table, batch, key, described, nulls_match) }}
    {%- else -%}
        {{ kettle_create(table, 'select * from ' ~ batch, gold) }}
    {%- endif -%}
{%- endmacro %}
