{% macro kettle_cut_to_integer(value) -%}
    {{- adapter.dispatch('kettle_cut_to_integer')(value) -}}
{%- endmacro %}

{% macro trino__kettle_cut_to_integer(value) -%}
    cast(truncate({{ value }}) as bigint)
{%- endmacro %}

{% macro duckdb__kettle_cut_to_integer(value) -%}
    cast(trunc({{ value }}) as bigint)
{%- endmacro %}

{% macro default__kettle_cut_to_integer(value) -%}
    {{- kettle_unsupported_adapter() -}}
{%- endmacro %}
