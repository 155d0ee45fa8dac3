{% macro kettle_js_to_long(number) -%}
    {%- set cut = 'case when _number >= 9223372036854775807e0 then 9223372036854775807 when _number <= -9223372036854775807e0 then -9223372036854775807 - 1 else '
        ~ kettle_cut_to_integer('_number') ~ ' end' -%}
    {{- kettle_let('_number', number, cut) -}}
{%- endmacro %}
