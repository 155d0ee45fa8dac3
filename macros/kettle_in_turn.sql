{% macro kettle_in_turn(value, body, name) -%}
    {{- kettle_let(name, value, body) -}}
{%- endmacro %}
