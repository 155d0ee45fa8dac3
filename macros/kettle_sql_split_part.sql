{% macro kettle_sql_split_part(text, delimiter, position) -%}
    {{- adapter.dispatch('kettle_sql_split_part')(text, delimiter, position) -}}
{%- endmacro %}

{% macro trino__kettle_sql_split_part(text, delimiter, position) -%}
    case when ({{ text }}) is not null and ({{ position }}) is not null then coalesce(element_at(split({{ text }}, {{ delimiter }}), {{ position }}), '') end
{%- endmacro %}

{% macro duckdb__kettle_sql_split_part(text, delimiter, position) -%}
    case when ({{ text }}) is not null and ({{ position }}) is not null then split_part({{ text }}, {{ delimiter }}, {{ position }}) end
{%- endmacro %}

{% macro default__kettle_sql_split_part(text, delimiter, position) -%}
    {{- kettle_unsupported_adapter() -}}
{%- endmacro %}
