{% macro kettle_sql_join(texts, separator, distinct=false) -%}
    {{- adapter.dispatch('kettle_sql_join')(texts, separator, distinct) -}}
{%- endmacro %}

{% macro trino__kettle_sql_join(texts, separator, distinct) -%}
    array_join({{ 'array_distinct(' ~ texts ~ ')' if distinct else texts }}, {{ separator }})
{%- endmacro %}

{% macro duckdb__kettle_sql_join(texts, separator, distinct) -%}
    {%- set firsts = kettle_let('_all', texts, 'list_filter(_all, lambda _one, _at: list_position(_all, _one) = _at)') -%}
    array_to_string({{ firsts if distinct else texts }}, {{ separator }})
{%- endmacro %}

{% macro default__kettle_sql_join(texts, separator, distinct) -%}
    {{- kettle_unsupported_adapter() -}}
{%- endmacro %}
