{% macro kettle_fail(message, type='varchar') -%}
    {%- set failure = adapter.dispatch('kettle_fail')(message) -%}
    {{- failure if type is none else 'cast(' ~ failure ~ ' as ' ~ type ~ ')' -}}
{%- endmacro %}

{% macro trino__kettle_fail(message) -%}
    fail({{ message }})
{%- endmacro %}

{% macro duckdb__kettle_fail(message) -%}
    error({{ message }})
{%- endmacro %}

{% macro default__kettle_fail(message) -%}
    {{- kettle_unsupported_adapter() -}}
{%- endmacro %}
