{% macro kettle_js_bits(a, b, operator) -%}
    {{- adapter.dispatch('kettle_js_bits')(a, b, operator) -}}
{%- endmacro %}

{% macro trino__kettle_js_bits(a, b, operator) -%}
    cast(bitwise_and(bitwise_{{ operator }}(cast({{ a }} as bigint), cast({{ b }} as bigint)) + 2147483648, 4294967295) - 2147483648 as integer)
{%- endmacro %}

{% macro duckdb__kettle_js_bits(a, b, operator) -%}
    {%- set a, b = 'cast(' ~ a ~ ' as bigint)', 'cast(' ~ b ~ ' as bigint)' -%}
    {%- set bits = {'and': '(' ~ a ~ ' & ' ~ b ~ ')', 'or': '(' ~ a ~ ' | ' ~ b ~ ')', 'xor': 'xor(' ~ a ~ ', ' ~ b ~ ')'}[operator] -%}
    cast((({{ bits }} + 2147483648) & 4294967295) - 2147483648 as integer)
{%- endmacro %}

{% macro default__kettle_js_bits(a, b, operator) -%}
    {{- kettle_unsupported_adapter() -}}
{%- endmacro %}
