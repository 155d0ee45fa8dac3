{% macro kettle_json_path(value, steps, missing_as_null=false) -%}
    {{- kettle_json_steps('array[cast(' ~ value ~ ' as varchar)]', steps, missing_as_null) -}}
{%- endmacro %}
