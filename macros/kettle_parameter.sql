{% macro kettle_parameter(name, default, package) -%}
    {%- set given = var(package ~ '.' ~ name, var(name, none)) -%}
    {%- set text = given | string | lower if given is boolean else given | string -%}
    {{- kettle_quote(default if given is none or text == '' else text) -}}
{%- endmacro %}
