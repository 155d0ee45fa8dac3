{% macro kettle_column(name) %}
    {% if name not in model.columns %}
        {% do exceptions.raise_compiler_error(model.name ~ ' loads the column ' ~ name ~ ', which its YAML does not list.') %}
    {% endif %}
    {{ return(dict(model.config.meta.storage.get('columns', {}).get(name, {}), type=model.columns[name].data_type)) }}
{% endmacro %}

{#- A value as the column holds it. It fails where the source database would refuse the value. #}
{% macro kettle_column__stored(name, value) %}
    {% set column = kettle_column(name) %}
    {% if 'digits' in column %}
        {% set is_cut = column.cut and not column.digits %}
        {% set value = "date_trunc('second', cast(" ~ value ~ ' as timestamp(6)))' if is_cut else kettle_second_fraction(value, column.digits, column.cut) %}
    {% endif %}
    {% if column.type %}
        {#- Trino's plain time has milliseconds. #}
        {% set value = 'cast(' ~ value ~ ' as ' ~ ('time(6)' if column.type == 'time' and target.type == 'trino' else column.type) ~ ')' %}
    {% endif %}
    {{ return(kettle_store(value, name, column.get('max_length'), column.get('blanks'), column.get('at_least'), column.get('at_most'), column.not_null)) }}
{% endmacro %}

{#- What an insert stores in a column that it leaves out. #}
{% macro kettle_column__default(name, gold) %}
    {% set value = kettle_column__now() if kettle_column(name).defaults_to_now else gold.config.meta.get('defaults', {}).get(name, 'null') %}
    {{ return(kettle_column__stored(name, value)) }}
{% endmacro %}

{% macro kettle_column__now() %}
    {{ return(kettle_now(model.config.meta.storage.time_zone or 'UTC')) }}
{% endmacro %}

{#- A form of a value that is the same for just those which the column takes for equal. #}
{% macro kettle_column__compared(name, value) %}
    {{ return(kettle_collated(value, kettle_column(name))) }}
{% endmacro %}

{% macro kettle_column__is_collated(name) %}
    {{ return(kettle_column__compared(name, 'value') != 'value') }}
{% endmacro %}

{#- The highest number that a column holds, or that its counter is known to have reached. #}
{% macro kettle_column__highest(name, stored, reached=none) %}
    {% set highest = 'coalesce((select max(cast(' ~ kettle_name(name) ~ ' as bigint)) from ' ~ stored ~ ' as kettle_numbers), 0)' %}
    {{ return('greatest(' ~ highest ~ ', ' ~ reached ~ ')' if reached else highest) }}
{% endmacro %}

{#- The names for a select list or an order by, each with the same ending. #}
{% macro kettle_column__list(names, ending='') -%}
    {% for name in names %}{{ kettle_name(name) }}{{ ending }}{{ ', ' if not loop.last }}{% endfor %}
{%- endmacro %}
