{% macro kettle_decimal_arithmetic(a, b, operator) -%}
    {%- set result = '(_x[1] ' ~ operator ~ ' _x[2])' -%}
    {#- A sum is only as precise as its larger term. -#}
    {%- set size = 'greatest(abs(_x[1]), abs(_x[2]))' if operator in ['+', '-'] else 'abs' ~ result -%}
    {%- set unit = 'round(power(10e0, 13 - floor(log10(' ~ size ~ '))))' -%}
    {%- set digits = 'round(' ~ result ~ ' * ' ~ unit ~ ') / ' ~ unit -%}
    {%- set nearest -%}
        case when {{ size }} not between 1e-9 and 1e13 then {{ result }} + 0e0
        when abs({{ digits }} - {{ result }}) <= {{ size }} * 5e-16 then {{ digits }} + 0e0 else {{ result }} end
    {%- endset -%}
    {{- kettle_let('_x', 'array[cast(' ~ a ~ ' as double), cast(' ~ b ~ ' as double)]', nearest) -}}
{%- endmacro %}
