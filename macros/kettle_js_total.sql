{% macro kettle_js_total(number) -%}
    {%- set failure = kettle_fail("'A running total of a script passes 2^53, where JavaScript rounds it on each row'", 'bigint') -%}
    {{- kettle_let('_total', number, 'case when abs(_total) > 9007199254740992 then ' ~ failure ~ ' else _total end') -}}
{%- endmacro %}
