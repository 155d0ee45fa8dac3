{% macro kettle_rank(number) -%}
    {{- adapter.dispatch('kettle_rank')(number) -}}
{%- endmacro %}

{% macro trino__kettle_rank(number) -%}
    ({{ number }})
{%- endmacro %}

{% macro duckdb__kettle_rank(number) -%}
    greatest({{ number }})
{%- endmacro %}

{% macro default__kettle_rank(number) -%}
    {{- kettle_unsupported_adapter() -}}
{%- endmacro %}
