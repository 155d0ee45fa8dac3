{% macro kettle_divide(dividend, divisor) -%}
    {{- adapter.dispatch('kettle_divide')(dividend, divisor) -}}
{%- endmacro %}

{% macro trino__kettle_divide(dividend, divisor) -%}
    (({{ dividend }}) / ({{ divisor }}))
{%- endmacro %}

{% macro duckdb__kettle_divide(dividend, divisor) -%}
    {%- if (divisor | string).isdigit() and divisor | int != 0 -%}
        (({{ dividend }}) // {{ divisor }})
    {%- else -%}
        case when ({{ divisor }}) = 0 and ({{ dividend }}) is not null then error('Division by zero') else ({{ dividend }}) // ({{ divisor }}) end
    {%- endif -%}
{%- endmacro %}

{% macro default__kettle_divide(dividend, divisor) -%}
    {{- kettle_unsupported_adapter() -}}
{%- endmacro %}
