{% macro kettle_sql_held_places(value, places) -%}
    {%- set digits = kettle_fifteen_digits('cast(_number as double)') -%}
    {%- set checked -%}
        case when abs(_number) >= 1e{{ 15 - places }} and strpos({{ digits }}, '000e') = 0
        then {{ kettle_fail("'a power, a root or a logarithm is kept to " ~ places ~ " places, which is more than a double holds of it (K303)'", 'integer') }}
        else _number end
    {%- endset -%}
    {{- kettle_let('_number', value, checked) -}}
{%- endmacro %}
