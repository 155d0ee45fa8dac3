{% macro kettle_java_arithmetic(a, b, operator, bits=64) -%}
    {%- set wide = adapter.dispatch('kettle_java_arithmetic') -%}
    {%- set span, half = wide("'" ~ 2 ** bits ~ "'", 20), wide("'" ~ 2 ** (bits - 1) ~ "'", 20) -%}
    cast((({{ wide(a, 19) }} {{ operator }} {{ wide(b, 19) }}) % {{ span }} + {{ span }} + {{ half }}) % {{ span }} - {{ half }} as bigint)
{%- endmacro %}

{% macro trino__kettle_java_arithmetic(value, digits) -%}
    cast({{ value }} as decimal({{ digits }}, 0))
{%- endmacro %}

{% macro duckdb__kettle_java_arithmetic(value, digits) -%}
    {{ value.strip("'") if value.startswith("'") and digits == 20 else 'cast(' ~ value ~ ' as hugeint)' }}
{%- endmacro %}

{% macro default__kettle_java_arithmetic(value, digits) -%}
    {{- kettle_unsupported_adapter() -}}
{%- endmacro %}
