{% macro kettle_assume(relation, columns, no_others=false, in_order=false, no_default=[], until=none) -%}
    {%- if not execute or flags.WHICH in ('compile', 'generate') or model.resource_type == 'unit_test' or until and kettle_built(until) -%}
        {{- return('') -}}
    {%- endif -%}
    {%- if relation.is_cte -%}
        {%- do kettle_assume__fail(relation.identifier, ['an ephemeral model has no types to check'], 'Give its columns a `data_type` in its YAML') -%}
    {%- endif -%}
    {#- Under --empty a relation is spelled as a subquery. -#}
    {%- set table = relation.render() -%}
    {%- set landed = {} -%}
    {%- for row in run_query('describe ' ~ table) if not modules.re.match('(?i)_+(fivetran|airbyte|ab_cdc|sdc|dlt|peerdb)_', row[0]) -%}
        {%- do landed.update({row[0] | lower: row[1] | lower}) -%}
    {%- endfor -%}
    {%- set faults = [] -%}
    {%- for name, accepted in columns.items() -%}
        {%- if name not in landed -%}
            {%- do faults.append(name ~ ' was assumed to be in this table, and is not') -%}
        {%- elif not kettle_assume__accepts(accepted, landed[name]) -%}
            {%- do faults.append(name ~ ' was assumed to be ' ~ accepted ~ ', and has landed as ' ~ landed[name]) -%}
        {%- endif -%}
    {%- endfor -%}
    {%- set others = landed | reject('in', columns) | list -%}
    {%- if no_others and others -%}
        {%- do faults.append('it was assumed to have no other columns, and has ' ~ others | join(', ')) -%}
    {%- elif in_order and not faults and landed | list != columns | list -%}
        {%- do faults.append('its columns were assumed in the order ' ~ columns | join(', ') ~ ', and stand as ' ~ landed | join(', ')) -%}
    {%- endif -%}
    {%- if faults -%}
        {%- do kettle_assume__fail(table, faults, 'Run `ekos-gen plan`, which reads the landed types and regenerates') -%}
    {%- endif -%}
    {%- do kettle_assume__values(table, columns, no_default) -%}
    {{- return('') -}}
{%- endmacro %}

{% macro kettle_assume__fail(table, faults, mend) %}
    {% do exceptions.raise_database_error('assumed_type: in ' ~ table ~ ', ' ~ faults | join('; ') ~ '. Nothing was loaded from it. ' ~ mend ~ '.') %}
{% endmacro %}

{% macro kettle_assume__accepts(accepted, type) %}
    {% set base = {'blob': 'varbinary', 'timestamp_s': 'timestamp', 'timestamp_ms': 'timestamp'}.get(type, modules.re.sub('\\(.*\\)', '', type)) %}
    {% for option in accepted.split(' or ') %}
        {% if option == 'any type' or option == 'whole number' and base in ('smallint', 'integer', 'bigint') %}
            {{ return(true) }}
        {% elif base == option.split('(')[0] %}
            {% set sizes = modules.re.findall('\\d+', type) if base == 'decimal' else [] %}
            {% set beyond = [] %}
            {% for size, (least, most) in zip(sizes, modules.re.findall('(\\d+)-?(\\d*)', option)) if not least | int <= size | int <= (most or least) | int %}
                {% do beyond.append(size) %}
            {% endfor %}
            {% if not beyond %}
                {{ return(true) }}
            {% endif %}
        {% endif %}
    {% endfor %}
    {{ return(false) }}
{% endmacro %}

{#- A landed type shows no default, no padding of a char, and not how much of a second the source keeps, but the values do. #}
{% macro kettle_assume__values(table, columns, no_default) %}
    {% set tests = {} %}
    {% for name, accepted in columns.items() %}
        {% set column = kettle_name(name) %}
        {% set unit = {'timestamp(0)': 'second', 'timestamp(3)': 'millisecond'}.get(accepted.split(' or ')[0]) %}
        {% if accepted == 'varchar' %}
            {% set padded = 'min(length(' ~ column ~ ')) = max(length(' ~ column ~ ')) and bool_or(' ~ column ~ " like '% ')" %}
            {% do tests.update({name ~ ' was assumed to be varchar, and is padded to one width like a char': padded}) %}
        {% elif unit %}
            {% do tests.update({name ~ ' was assumed to hold whole ' ~ unit ~ 's, and does not': "bool_or(date_trunc('" ~ unit ~ "', " ~ column ~ ') <> ' ~ column ~ ')'}) %}
        {% endif %}
    {% endfor %}
    {% for name in no_default %}
        {% do tests.update({name ~ ' was assumed to have no default, and is null in no row': 'bool_and(' ~ kettle_name(name) ~ ' is not null)'}) %}
    {% endfor %}
    {% if tests %}
        {% set selects = [] %}
        {% for test in tests.values() %}
            {% do selects.append('case when ' ~ test ~ ' then 1 else 0 end as test_' ~ loop.index) %}
        {% endfor %}
        {% set faults = [] %}
        {% for fault, holds in zip(tests, run_query('select ' ~ selects | join(', ') ~ ' from ' ~ table)[0]) if holds %}
            {% do faults.append(fault) %}
        {% endfor %}
        {% if faults %}
            {% do kettle_assume__fail(table, faults, "Run `ekos-gen catalog`, or list the table's DDL under its connection, and regenerate") %}
        {% endif %}
    {% endif %}
{% endmacro %}
