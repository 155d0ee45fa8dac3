{% macro kettle_not_nan(number) -%}
    {%- set n = '_n' if '(' in number else number -%}
    {%- set failure = kettle_fail("'A script compares a field that holds NaN, which the engines order differently'", 'double') -%}
    {%- set checked = 'case when ' ~ kettle_is_nan(n) ~ ' then ' ~ failure ~ ' else ' ~ n ~ ' end' -%}
    {{- checked if n == number else kettle_let(n, number, checked) -}}
{%- endmacro %}
