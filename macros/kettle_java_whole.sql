{% macro kettle_java_whole(value, bits=64, rounds=false) -%}
    {%- set limit = 2 ** (bits - 1) -%}
    {%- set whole -%}
        case when _x is not distinct from cast('NaN' as double) then 0
        when _x >= {{ limit }}e0 then {{ limit - 1 }} when _x <= -{{ limit }}e0 then -{{ limit - 1 }} - 1
        else {{ kettle_round_to_integer('_x') if rounds else kettle_cut_to_integer('_x') }} end
    {%- endset -%}
    {{- kettle_let('_x', value, whole) -}}
{%- endmacro %}
