{% macro kettle_once(value) -%}
    {%- if value | string | length <= 60 -%}
        {{- caller(value) | trim -}}
    {%- else -%}
        {{- kettle_let('_once', value, caller('_once')) -}}
    {%- endif -%}
{%- endmacro %}
