{% macro kettle_sql_bits(a, b, operation) -%}
    {{- adapter.dispatch('kettle_sql_bits')(a, b, operation) -}}
{%- endmacro %}

{% macro trino__kettle_sql_bits(a, b, operation) -%}
    bitwise_{{ operation }}({{ a }}, {{ b }})
{%- endmacro %}

{% macro duckdb__kettle_sql_bits(a, b, operation) -%}
    (cast({{ a }} as bigint) {{ '&' if operation == 'and' else '|' }} ({{ b }}))
{%- endmacro %}

{% macro default__kettle_sql_bits(a, b, operation) -%}
    {{- kettle_unsupported_adapter() -}}
{%- endmacro %}
