{% macro kettle_json(text) -%}
    {%- set failure = kettle_fail("'A JSON text is ' || _fault || ': ' || substr(_json, 1, 100)") -%}
    {%- set checked = 'case when _fault is null then ' ~ kettle_json_trim('_json') ~ ' else ' ~ failure ~ ' end' -%}
    {{- kettle_let('_json', text, kettle_let('_fault', kettle_json_fault('_json'), checked)) -}}
{%- endmacro %}
