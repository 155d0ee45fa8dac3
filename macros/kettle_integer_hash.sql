{% macro kettle_integer_hash(number) -%}
    {{- adapter.dispatch('kettle_integer_hash')(number) -}}
{%- endmacro %}

{% macro trino__kettle_integer_hash(number) -%}
    coalesce(bitwise_and(bitwise_xor({{ number }}, bitwise_right_shift(cast({{ number }} as bigint), 32)), 4294967295), 0)
{%- endmacro %}

{% macro duckdb__kettle_integer_hash(number) -%}
    coalesce(xor(cast({{ number }} as bigint), cast({{ number }} as bigint) >> 32) & 4294967295, 0)
{%- endmacro %}

{% macro default__kettle_integer_hash(number) -%}
    {{- kettle_unsupported_adapter() -}}
{%- endmacro %}
