{% macro kettle_from_hex(text) -%}
    {{- adapter.dispatch('kettle_from_hex')(text) -}}
{%- endmacro %}

{% macro trino__kettle_from_hex(text) -%}
    try(from_base({{ text }}, 16))
{%- endmacro %}

{% macro duckdb__kettle_from_hex(text) -%}
    try_cast('0x' || {{ text }} as bigint)
{%- endmacro %}

{% macro default__kettle_from_hex(text) -%}
    {{- kettle_unsupported_adapter() -}}
{%- endmacro %}
