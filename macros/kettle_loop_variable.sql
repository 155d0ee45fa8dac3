{% macro kettle_loop_variable(name, depth=0) -%}
    (_loop{{ depth }}).{{ name }}
{%- endmacro %}
