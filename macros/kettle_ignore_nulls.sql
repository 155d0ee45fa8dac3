{% macro kettle_ignore_nulls(function, arguments) -%}
    {{- adapter.dispatch('kettle_ignore_nulls')(function, arguments) -}}
{%- endmacro %}

{% macro trino__kettle_ignore_nulls(function, arguments) -%}
    {{ function }}({{ arguments }}) ignore nulls
{%- endmacro %}

{% macro duckdb__kettle_ignore_nulls(function, arguments) -%}
    {{ function }}({{ arguments }} ignore nulls)
{%- endmacro %}

{% macro default__kettle_ignore_nulls(function, arguments) -%}
    {{- kettle_unsupported_adapter() -}}
{%- endmacro %}
