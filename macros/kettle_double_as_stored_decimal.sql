{#- The digits go through text, because DuckDB casts a double by its binary value. It also misreads the text of a tiny one. -#}
{% macro kettle_double_as_stored_decimal(value, precision, scale, all_digits=false) -%}
    {%- set digits = 'cast(' ~ value ~ ' as varchar)' if all_digits else adapter.dispatch('kettle_double_as_stored_decimal')(value) -%}
    cast(case when abs({{ value }}) < 2e-{{ scale + 1 }} then '0' else {{ digits }} end as decimal({{ precision }}, {{ scale }}))
{%- endmacro %}

{% macro trino__kettle_double_as_stored_decimal(value) -%}
    if(({{ value }}) is not null, format('%.14e', {{ value }}))
{%- endmacro %}

{% macro duckdb__kettle_double_as_stored_decimal(value) -%}
    printf('%.14e', {{ value }})
{%- endmacro %}

{% macro default__kettle_double_as_stored_decimal(value) -%}
    {{- kettle_unsupported_adapter() -}}
{%- endmacro %}
