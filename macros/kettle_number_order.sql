{% macro kettle_number_order(number) -%}
    {%- set n = '_n' if ' ' in number else number -%}
    {%- set key -%}
        case when {{ n }} = 0 and atan2({{ n }}, -1) < 0 then -4.9e-324 when {{ n }} <= 1.7976931348623157e308 then {{ n }} {# -#}
        when {{ n }} = cast('Infinity' as double) then 1.7976931348623157e308 when {{ n }} is not null then cast('Infinity' as double) end
    {%- endset -%}
    {{- key if n == number else kettle_let(n, number, key) -}}
{%- endmacro %}
