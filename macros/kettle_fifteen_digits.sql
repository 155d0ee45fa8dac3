{% macro kettle_fifteen_digits(value) -%}
    {{- adapter.dispatch('kettle_fifteen_digits')(value) -}}
{%- endmacro %}

{% macro trino__kettle_fifteen_digits(value) -%}
    if(({{ value }}) is not null, format('%.14e', {{ value }}))
{%- endmacro %}

{% macro duckdb__kettle_fifteen_digits(value) -%}
    printf('%.14e', {{ value }})
{%- endmacro %}

{% macro default__kettle_fifteen_digits(value) -%}
    {{- kettle_unsupported_adapter() -}}
{%- endmacro %}
