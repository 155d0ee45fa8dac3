{% macro kettle_sum_in_order(numbers) -%}
    {{- adapter.dispatch('kettle_sum_in_order')(numbers) -}}
{%- endmacro %}

{% macro trino__kettle_sum_in_order(numbers) -%}
    reduce({{ numbers }}, 0e0, (total, n) -> total + n, total -> total)
{%- endmacro %}

{% macro duckdb__kettle_sum_in_order(numbers) -%}
    list_reduce({{ numbers }}, lambda total, n: total + n)
{%- endmacro %}

{% macro default__kettle_sum_in_order(numbers) -%}
    {{- kettle_unsupported_adapter() -}}
{%- endmacro %}
